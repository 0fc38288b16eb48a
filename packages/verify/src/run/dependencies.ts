import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { dependencyPartOf, inferSetup, isDependencyFile } from "@twokey/ecosystems/internal";
import type { CleanRoom, TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { digest } from "../digest.ts";
import type { TreeFiles } from "../tree-files.ts";
import type { VerifyContext } from "./context.ts";

/** A name for the dependencies that `tree` asks for; empty for those that the user had installed. */
export async function dependenciesOf(
  { bar, origin }: Pick<VerifyContext, "bar" | "origin">,
  tree: ObjectId,
  changes: readonly TreeChange[],
): Promise<string> {
  const { setup } = bar.contract;
  if (!origin) return dependencyKey(bar.files, changes, setup);
  const { files } = origin;
  const key = await dependencyKey(
    files,
    files.tree === bar.files.tree ? changes : await files.store.changes(files.tree, tree),
    setup,
  );
  return setup === origin.contract.setup ? key : `${key} ${setup}`;
}

/** The install command for the tree that the room holds, which is the start tree with `changes`. */
export function inferSetupIn(
  room: Pick<CleanRoom, "root">,
  { files, project, trace }: Bar,
  changes: readonly TreeChange[],
  options: { onlyMissing: boolean },
): Promise<string | undefined> {
  const changed = new Map(changes.map(({ path: file, after }) => [file, after]));
  const entryOf = (file: string) => (changed.has(file) ? changed.get(file) : files.entries.get(file));
  const view = {
    has: (file: string) => entryOf(file) !== undefined,
    read: (file: string) => files.textOf(entryOf(file)),
    isInstalled: (entry: string) => fs.existsSync(path.join(room.root, entry)),
  };
  return inferSetup(view, { folder: project.folder, places: trace.places }, options);
}

/** Names a set of dependencies: equal for two trees that would install the same, and empty for the sealed ones. */
export async function dependencyKey(files: TreeFiles, changes: readonly TreeChange[], setup = ""): Promise<string> {
  const differences: string[] = [];
  for (const { path: file, before, after } of changes) {
    const partOf = dependencyPartOf(file);
    if (partOf) {
      const [sealed, delivered] = [partOf(await files.textOf(before)), partOf(await files.textOf(after))];
      if (sealed === undefined || sealed !== delivered) differences.push(file, delivered ?? after?.id ?? "");
    } else if (isDependencyFile(file) || setup.includes(file)) differences.push(file, after?.id ?? "");
  }
  return differences.length === 0 ? "" : digest(differences);
}
