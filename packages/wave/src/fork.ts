import type { EventOf, ObjectId, TaskState } from "@twokey/core";
import { mainOf, required } from "@twokey/core/internal";
import { readBar } from "@twokey/verify";
import { entriesOf, withFrozenFiles } from "@twokey/verify/internal";
import { mergeTrees } from "@twokey/workspace";
import { landedFiles, type RunTrees, withoutOwnWork } from "./landed-files.ts";

/** The trees that a plan's task starts from: that of its bar, and that of its worker. */
export async function forkFor(
  run: RunTrees,
  task: TaskState,
): Promise<Pick<EventOf<"contract.sealed">, "start" | "checkout">> {
  const { store } = run.worktree;
  const { tree: merged, carried } = required(task.child?.fork);
  const { ignoreRules } = required(mainOf(run.state)?.seal).start;
  const files = await entriesOf(task.contract, run.worktree);
  const frozen = await frozenFor(run, task, merged);
  // A task that is opened again is held to the bar that it first had, under which its own tests and artifacts are new.
  const own = task.parent ? [] : await withoutOwnWork(run, task.id);
  const [base, tree] = await Promise.all([
    store.patch(merged, files),
    store.patch(frozen, new Map([...own, ...files])),
  ]);
  const work = carried && (await mergeTrees(store, { base: carried.from, ours: base, theirs: carried.to }));
  return { start: { tree, ignoreRules }, checkout: { base, tree: base, conflicts: [], ...work } };
}

/**
 * A contract that is authored at the fork is made for the tree there. One that the plan gave was made for the tree of
 * its Seal, and for the files that tasks have added since, as they added them. What a task has amended counts as it left it.
 */
async function frozenFor(run: RunTrees, task: TaskState, merged: ObjectId): Promise<ObjectId> {
  if (task.generate) return merged;
  const { store, project } = run.worktree;
  const { origin } = required(run.state.merge);
  const [{ added, given, amended }, sinceSeal] = await Promise.all([landedFiles(run), store.changes(origin, merged)]);
  const now = new Map(sinceSeal.map(({ path, after }) => [path, after?.id]));
  const rewritten = new Map([...added].filter(([file, { id }]) => now.get(file) !== id));
  if (rewritten.size === 0 && sinceSeal.every(({ before }) => !before)) return merged;
  const sealed = await store.patch(origin, new Map([...amended, ...rewritten]));
  const changes = sealed === origin ? sinceSeal : await store.changes(sealed, merged);
  const kept = new Set([...given].filter((file) => !rewritten.has(file)));
  return withFrozenFiles(await readBar(task.contract, project, store, sealed), merged, changes, kept);
}
