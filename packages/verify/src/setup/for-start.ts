import fs from "node:fs";
import path from "node:path";
import { inferSetup } from "@twokey/ecosystems/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { dependencyKey } from "../run/dependencies.ts";

/**
 * For a folder whose dependencies were installed after `changes`: the command that installs those of the start tree.
 * Undefined if both trees ask for the same, or if the contract's own setup sees to it.
 */
export async function setupForStart(
  { contract, files, project, trace }: Bar,
  changes: readonly TreeChange[],
): Promise<string | undefined> {
  if (contract.setup !== undefined || (await dependencyKey(files, changes)) === "") return undefined;
  const view = {
    has: (file: string) => files.entries.has(file),
    read: (file: string) => files.textOf(files.entries.get(file)),
    isInstalled: (entry: string) => fs.existsSync(path.join(project.root, entry)),
  };
  return inferSetup(view, { folder: project.folder, places: trace.places }, { onlyMissing: false });
}
