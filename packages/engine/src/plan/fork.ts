import { type EventOf, mainOf, type ObjectId, type TaskState } from "@twokey/core";
import { readBar, withFrozenFiles } from "@twokey/verify";
import { mergeTrees } from "@twokey/workspace";
import { entriesOf } from "../contract/own-files.ts";
import type { RunContext } from "../drive/context.ts";
import { required } from "../drive/performer.ts";

/** The trees that a plan's task starts from: that of its bar, and that of its worker. */
export async function forkFor(
  run: RunContext,
  task: TaskState,
): Promise<Pick<EventOf<"contract.sealed">, "start" | "checkout">> {
  const { store } = run.worktree;
  const { tree: merged, carried } = required(task.child?.fork);
  const { ignoreRules } = required(mainOf(run.state)?.seal).start;
  const files = await entriesOf(task.contract, run.worktree);
  const frozen = await frozenFor(run, task, merged);
  const [base, tree] = await Promise.all([store.patch(merged, files), store.patch(frozen, files)]);
  const work = carried && (await mergeTrees(store, { base: carried.from, ours: base, theirs: carried.to }));
  return { start: { tree, ignoreRules }, checkout: { base, tree: base, conflicts: [], ...work } };
}

/** A contract that is authored at the fork is made for the tree there. One that the plan gave was made for its own. */
async function frozenFor({ state, worktree }: RunContext, task: TaskState, merged: ObjectId): Promise<ObjectId> {
  const { store, project } = worktree;
  const { origin } = required(state.merge);
  const changes = task.generate ? [] : await store.changes(origin, merged);
  if (changes.every(({ before }) => !before)) return merged;
  const given = state.tasks.flatMap(({ scope, phase }) =>
    scope && phase === "done" ? [...scope.owns, ...scope.delivers] : [],
  );
  return withFrozenFiles(await readBar(task.contract, project, store, origin), merged, changes, given);
}
