import type { ObjectId } from "@twokey/core";
import { protectedPartsOf } from "@twokey/ecosystems/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { sealedTree } from "./sealed-tree.ts";

/**
 * The tree that a plan's task is sealed on: `merged`, with what the task's bar protects put back, so that no earlier
 * task can lower it. `changes` lead from the bar's tree to `merged`. New files stay, and so do those in `given`, which
 * the plan gave to a task by name. A manifest is given for its dependencies, so its scripts are put back all the same.
 */
export async function withFrozenFiles(
  bar: Bar,
  merged: ObjectId,
  changes: readonly TreeChange[],
  given: ReadonlySet<string>,
): Promise<ObjectId> {
  const isGiven = (file: string) => given.has(file) && !protectedPartsOf(file);
  const edits = changes.filter(({ path, before }) => (before ? !isGiven(path) : !bar.protection.guardOf(path)));
  return (await sealedTree(bar, merged, edits)).tree;
}
