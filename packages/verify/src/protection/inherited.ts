import type { ObjectId } from "@twokey/core";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { globMatcher } from "./globs.ts";
import { sealedTree } from "./sealed-tree.ts";

/**
 * The tree that a plan's task is sealed on: `merged`, with what the task's bar protected at the plan's Seal put back,
 * so that no earlier task can lower it. `bar` is read on the tree of that Seal, and `changes` lead from there to
 * `merged`. New files stay, and so do those that match `given`: the plan gave them to a task.
 */
export async function withFrozenFiles(
  bar: Bar,
  merged: ObjectId,
  changes: readonly TreeChange[],
  given: readonly string[],
): Promise<ObjectId> {
  const isGiven = globMatcher(given, bar.project.folder);
  const edits = changes.filter(({ path, before }) => (before ? !isGiven(path) : !bar.protection.guardOf(path)));
  return (await sealedTree(bar, merged, edits)).tree;
}
