import path from "node:path";
import { type EventOf, MAIN_TASK, type ObjectId, type Scope } from "@twokey/core";
import { applyTree, mergeTrees, type TreeEntry } from "@twokey/workspace";
import type { RunContext } from "../drive/context.ts";
import { type Performer, required } from "../drive/performer.ts";

// How the merged tree and the user's folder meet. It is always a three-way merge from what the folder last held.

/**
 * The user's folder as a plan's tasks see it. The tests that came with acceptance are left out, since they stay red
 * until the last task is done and would turn every `npm test` on the way red with them.
 */
export async function folderTree(
  run: RunContext,
  tasks: readonly { scope?: Scope }[] = run.state.tasks,
): Promise<ObjectId> {
  const { worktree } = run;
  const { start, bar } = await run.sealed();
  keepDeliveries(run, tasks);
  const tree = await worktree.snapshot(start);
  const own = start.original ? await worktree.store.changes(start.original, start.tree) : [];
  const isPlaced = run.task(MAIN_TASK).baseline !== undefined;
  const edits = own.flatMap(({ path: file, after }): [string, TreeEntry | undefined][] => {
    if (bar.protection.guardOf(file) === "chosen") return [[file, undefined]];
    return isPlaced ? [] : [[file, after]];
  });
  return worktree.store.patch(tree, new Map(edits));
}

/** From now on, what the tasks deliver is in every snapshot of the user's folder, even where it is ignored. */
export function keepDeliveries(
  { worktree, state }: RunContext,
  tasks: readonly { scope?: Scope }[] = state.tasks,
): void {
  const delivered = tasks.flatMap(({ scope }) => scope?.delivers ?? []);
  worktree.keep(delivered.map((file) => path.posix.join(worktree.project.folder, file)));
}

/** Writes what has landed into the user's folder, or else nothing, and gives the paths in which they collide. */
export async function applyMerged(run: RunContext): Promise<string[]> {
  const { worktree } = run;
  const { folder: base, tree: theirs } = required(run.state.merge);
  const ours = await folderTree(run);
  const { tree, conflicts } = await mergeTrees(worktree.store, { base, ours, theirs });
  if (conflicts.length > 0) return conflicts;
  const { replaced } = await applyTree(worktree, { start: (await run.sealed()).start, from: ours, to: tree });
  run.record({ type: "merge.synced", at: Date.now(), tree, folder: tree, replaced, returned: [] });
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

  const returned: EventOf<"merge.synced">["returned"] = [];
  const [undone, kept] = [new Set<string>(), new Set<string>()];
  for (const id of new Set(landings.slice(applied).map(({ task }) => task))) {
    const { child, attempt, phase } = run.task(id);
    if (phase !== "done") continue;
    const changed = (await store.changes(required(child?.fork).tree, required(attempt).tree)).map(
      (change) => change.path,
    );
    const paths = conflicts.filter((file) => changed.some((own) => isSameBranch(own, file)));
    if (paths.length > 0) returned.push({ task: id, paths });
    for (const file of changed) (paths.length > 0 ? undone : kept).add(file);
  }
  // Nothing stays of such a task, but for files that another has built on since.
  const back = (await store.changes(tree, folder)).filter(
    (change) => undone.has(change.path) && !kept.has(change.path),
  );
  const without = await store.patch(tree, new Map(back.map((change) => [change.path, change.after])));
  return { type: "merge.synced", tree: without, folder, returned };
};

/** A file can collide with a folder of its name. */
function isSameBranch(file: string, other: string): boolean {
  return `${file}/`.startsWith(`${other}/`) || other.startsWith(`${file}/`);
}
