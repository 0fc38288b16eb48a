import path from "node:path";
import { MAIN_TASK, type ObjectId, type TaskId, type TaskSpec } from "@twokey/core";
import { applyTree, mergeTrees, type TreeEntry } from "@twokey/workspace";
import type { RunContext } from "../drive/context.ts";
import { type Performer, required } from "../drive/performer.ts";
import { namedOutputs } from "../playbook/outputs.ts";

// How the merged tree and the user's folder meet. It is always a three-way merge from what the folder last held.

/**
 * The user's folder as a plan's tasks see it. The tests that came with acceptance are left out, since they stay red
 * until the last task is done and would turn every `npm test` on the way red with them.
 */
export async function folderTree(run: RunContext, tasks?: readonly TaskSpec[]): Promise<ObjectId> {
  const { worktree } = run;
  const { start, bar } = await run.sealed();
  await keepDeliveries(run, tasks);
  const tree = await worktree.snapshot(start);
  const own = start.original ? await worktree.store.changes(start.original, start.tree) : [];
  const isPlaced = run.task(MAIN_TASK).baseline !== undefined;
  const edits = own.flatMap(({ path: file, after }): [string, TreeEntry | undefined][] => {
    if (bar.protection.guardOf(file) === "chosen") return [[file, undefined]];
    return isPlaced ? [] : [[file, after]];
  });
  return worktree.store.patch(tree, new Map(edits));
}

/**
 * From now on, what the tasks deliver is in every snapshot of the user's folder, even where it is ignored. A spawned
 * task's output counts only once it has been applied: what the user had there is no edit of theirs.
 */
export async function keepDeliveries(
  { worktree, state }: RunContext,
  tasks: readonly TaskSpec[] = state.tasks.filter(({ origin }) => !origin),
): Promise<void> {
  const { merge, planning } = state;
  const delivered = tasks.flatMap((task) => [...(task.scope?.delivers ?? []), ...namedOutputs(task)]);
  const applied = merge && planning?.plan?.playbook ? await worktree.store.changes(merge.origin, merge.folder) : [];
  worktree.keep([
    ...delivered.map((file) => path.posix.join(worktree.project.folder, file)),
    ...applied.flatMap((change) => (change.before ? [] : change.path)),
  ]);
}

/** Writes what has landed into the user's folder, or else nothing, and gives the paths in which they collide. */
export async function applyMerged(run: RunContext): Promise<string[]> {
  const { worktree } = run;
  const { folder: base, tree: theirs } = required(run.state.merge);
  const ours = await folderTree(run);
  const { tree, conflicts } = await mergeTrees(worktree.store, { base, ours, theirs });
  if (conflicts.length > 0) return conflicts;
  const { replaced, overwritten } = await applyTree(worktree, {
    start: (await run.sealed()).start,
    from: ours,
    to: tree,
  });
  run.record({ type: "merge.synced", at: Date.now(), tree, folder: tree, replaced, overwritten, returned: [] });
  await keepDeliveries(run);
  return [];
}

export const accept: Performer<"accept"> = async (run, { task }) => {
  const paths = await applyMerged(run);
  if (paths.length > 0) return { type: "run.stopped", task, reason: { code: "collision", paths } };
  return { type: "acceptance.opened", task, tree: await run.worktree.snapshot((await run.sealed()).start) };
};

/** On a resume, takes in what the user has edited. Where that collides, they win, and the task is done again. */
export const sync: Performer<"sync"> = async (run) => {
  const { store } = run.worktree;
  const { folder: base, tree: theirs, landings, applied } = required(run.state.merge);
  const folder = await folderTree(run);
  const { tree, conflicts } = await mergeTrees(store, { base, ours: folder, theirs });
  if (conflicts.length === 0) return { type: "merge.synced", tree, folder, returned: [] };

  const returned = new Map<TaskId, string[]>();
  const [undone, kept] = [new Set<string>(), new Set<string>()];
  const unapplied = landings.slice(applied).map(({ task }) => task);
  for (const id of unapplied.filter((task, place) => unapplied.lastIndexOf(task) === place)) {
    const { child, attempt, phase, dependsOn } = run.task(id);
    if (phase !== "done") continue;
    const changes = child?.fork && attempt ? await store.changes(child.fork.tree, attempt.tree) : [];
    const changed = changes.map((change) => change.path);
    // A task that built on one that is done again is done again too.
    const paths = new Set([
      ...conflicts.filter((file) => changed.some((own) => isSameBranch(own, file))),
      ...dependsOn.flatMap((other) => returned.get(other) ?? []),
    ]);
    if (paths.size > 0) returned.set(id, [...paths]);
    for (const file of changed) (paths.size > 0 ? undone : kept).add(file);
  }
  // Nothing stays of such a task, but for files that another has built on since.
  const back = (await store.changes(tree, folder)).filter(
    (change) => undone.has(change.path) && !kept.has(change.path),
  );
  const without = await store.patch(tree, new Map(back.map((change) => [change.path, change.after])));
  return {
    type: "merge.synced",
    tree: without,
    folder,
    returned: [...returned].map(([task, paths]) => ({ task, paths })),
  };
};

/** A file can collide with a folder of its name. */
function isSameBranch(file: string, other: string): boolean {
  return `${file}/`.startsWith(`${other}/`) || other.startsWith(`${file}/`);
}
