import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import * as z from "zod";
import type { Folder } from "../../folder.ts";
import { LINK_MODE, type Store, type TreeEntry } from "../../store/store.ts";
import { isWithin, type Relocation } from "../relocation.ts";

const LARGEST_TEXT = 1024 * 1024;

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

/** Those of `files` that name this checkout, in a link or in their text, as they would be in the user's folder. */
export async function movedBack(
  { store, folder, relocation }: { store: Store; folder: Folder; relocation: Relocation },
  moved: readonly MovedLink[],
  files: readonly string[],
): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const file of files) {
    const [target, stat] = [targetOf(folder, file), folder.stat(file)];
    if (target !== undefined) {
      const known = moved.find((link) => link.path === file && link.written === target);
      const original = known?.original ?? (isWithin(folder.root, target) ? relocation.back(target) : target);
      if (original !== target) entries.set(file, { mode: LINK_MODE, id: await store.writeText(original) });
    } else if (stat?.isFile() && stat.size <= LARGEST_TEXT) {
      const bytes = fs.readFileSync(folder.at(file));
      if (!bytes.includes(folder.root) || !isUtf8(bytes)) continue;
      const id = await store.writeText(relocation.back(bytes.toString()));
      entries.set(file, { mode: stat.mode & 0o100 ? "100755" : "100644", id });
    }
  }
  return entries;
}

function targetOf(folder: Folder, link: string): string | undefined {
  return folder.stat(link)?.isSymbolicLink() ? fs.readlinkSync(folder.at(link), "utf8") : undefined;
}
