import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { removePath } from "../../copy.ts";
import { LINK_MODE } from "../../store/store.ts";
import { History } from "../history.ts";
import { Relocation } from "../relocation.ts";
import type { Source } from "../source.ts";
import { TrackedFiles } from "../tracked-files.ts";

/**
 * Makes a checkout in `dir` for agents that only read. It holds `tree` without any file or folder that has one of the
 * names in `without`, and no link that leads out of it. It has the project's history, unless that would show those files.
 */
export async function readingCopy(
  { store, project }: Source,
  dir: string,
  tree: ObjectId,
  without: readonly string[],
): Promise<string> {
  // On macOS, an agent that opens AGENTS.md finds agents.md too.
  const names = new Set(without.map((name) => name.toLowerCase()));
  const isHidden = (file: string) => file.split("/").some((name) => names.has(name.toLowerCase()));
  const files = await store.listing(tree);
  const hidden = names.size > 0 ? [...files.keys()].filter(isHidden) : [];
  const root = path.join(dir, path.basename(project.root));
  const shown = await store.patch(tree, new Map(hidden.map((file) => [file, undefined])));
  await new TrackedFiles(store, root, `${dir}.index`).hold(shown, []);

  const relocation = new Relocation(project.root, root);
  for (const [file, { mode }] of files) {
    if (mode !== LINK_MODE || isHidden(file)) continue;
    relocation.file(file);
    if (relocation.escapes(file)) fs.rmSync(path.join(root, file));
  }
  await removePath(path.join(root, ".git"));
  if (project.isRepository && names.size === 0) await new History(store, project.root, "checks").lendTo(root);
  return root;
}
