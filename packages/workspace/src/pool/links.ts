import fs from "node:fs";
import * as z from "zod";
import type { Folder } from "../folder.ts";
import { isWithin, type Relocation } from "../room/relocation.ts";
import { LINK_MODE, type Store, type TreeEntry } from "../store/store.ts";

/** A link of the tree that was rewritten, so as not to lead back to the user's folder. */
export const MovedLink = z.object({ path: z.string(), original: z.string(), written: z.string() });
export type MovedLink = z.infer<typeof MovedLink>;

export function moveLinks(folder: Folder, relocation: Relocation, links: readonly string[]): MovedLink[] {
  return links.flatMap((link) => {
    const original = targetOf(folder, link);
    if (original === undefined) return [];
    relocation.file(link);
    const written = targetOf(folder, link) ?? original;
    return written === original ? [] : [{ path: link, original, written }];
  });
}

/** The links among `files` that mean something only in this checkout, as they would be in the user's folder. */
export async function linksMovedBack(
  { store, folder, relocation }: { store: Store; folder: Folder; relocation: Relocation },
  moved: readonly MovedLink[],
  files: readonly string[],
): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const file of files) {
    const target = targetOf(folder, file);
    if (target === undefined) continue;
    const known = moved.find((link) => link.path === file && link.written === target);
    const original = known?.original ?? (isWithin(folder.root, target) ? relocation.back(target) : target);
    if (original !== target) entries.set(file, { mode: LINK_MODE, id: await store.writeText(original) });
  }
  return entries;
}

function targetOf(folder: Folder, link: string): string | undefined {
  return folder.stat(link)?.isSymbolicLink() ? fs.readlinkSync(folder.at(link), "utf8") : undefined;
}
