import path from "node:path";
import type { ObjectId, TaskId } from "@twokey/core";
import { MAIN_TASK, required, type TaskSpec } from "@twokey/core/internal";
import { mergeIntoFolder } from "@twokey/runs/internal";
import { namedOutputs } from "@twokey/spawn/internal";
import type { TreeEntry } from "@twokey/workspace";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import { folderToTakeIn } from "./finish.ts";

// How the merged tree and the user's folder meet. It is always a three-way merge from what the folder last held.

/** What a plan's tasks start from: the main task's work so far, or the user's folder if that is where it is. */
export async function treeForTasks(run: RunContext, tasks?: readonly TaskSpec[]): Promise<ObjectId> {
  if (!run.state.inFolder) return withoutAcceptanceTests(run, required(run.task(MAIN_TASK).tree));
  await keepDeliveries(run, tasks);
  return withoutAcceptanceTests(run, await run.worktree.snapshot((await run.sealed()).start));
}

/** They stay red until the last task is done, and would turn every `npm test` on the way red with them. */
async function withoutAcceptanceTests(run: RunContext, tree: ObjectId): Promise<ObjectId> {
  const { bar } = await run.sealed();
  const isPlaced = !run.state.inFolder || run.task(MAIN_TASK).baseline !== undefined;
  const edits = (await ownFiles(run)).flatMap(([file, entry]): [string, TreeEntry | undefined][] => {
    if (bar.protection.guardOf(file) === "chosen") return [[file, undefined]];
    return isPlaced ? [] : [[file, entry]];
  });
  return run.worktree.store.patch(tree, new Map(edits));
}

/** The files that came with the contract of acceptance. */
async function ownFiles(run: RunContext): Promise<[string, TreeEntry | undefined][]> {
  const { original, tree } = (await run.sealed()).start;
  const own = original ? await run.worktree.store.changes(original, tree) : [];
  return own.map(({ path: file, after }) => [file, after]);
}

/**
 * For a run in the user's folder: from now on, what the tasks deliver is in every snapshot of the user's folder, even where it is ignored. A spawned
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
  const { folder: base, tree: work } = required(run.state.merge);
  const { from, to, conflicts, applied } = await mergeIntoFolder(run, { base, work, look: () => treeForTasks(run) });
  if (conflicts.length > 0) return conflicts;
  run.record({
    type: "merge.synced",
    at: Date.now(),
    tree: to,
    folder: to,
    replaced: applied?.replaced ?? from,
    returned: [],
  });
  await keepDeliveries(run);
  return [];
}

export const accept: Performer<"accept"> = async (run, { task }) => {
  if (!run.state.inFolder) {
    const { bar } = await run.sealed();
    const tests = (await ownFiles(run)).filter(([file]) => bar.protection.guardOf(file) === "chosen");
    const tree = await run.worktree.store.patch(required(run.state.merge).tree, new Map(tests));
    return { type: "acceptance.opened", task, tree };
  }
  const paths = await applyMerged(run);
  if (paths.length > 0) return { type: "run.stopped", task, reason: { code: "collision", paths } };
  return { type: "acceptance.opened", task, tree: await run.worktree.snapshot((await run.sealed()).start) };
};

/** On a resume, takes in what the user has edited. Where that collides, they win, and the task is done again. */
export const sync: Performer<"sync"> = async (run) => {
  const { store } = run.worktree;
  const { inFolder, merge, folder: history } = run.state;
  const { landings, applied } = required(merge);
  const [base, folder] = inFolder
    ? [required(merge).folder, await treeForTasks(run)]
    : [required(history).latest, await folderToTakeIn(run)];
  const theirs = await withoutAcceptanceTests(run, required(merge).tree);
  const { tree, conflicts } = await run.trees.merge({ base, ours: folder, theirs });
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
