import type { ObjectId, RunEvent, RunState } from "@twokey/core";
import { mainOf, type Start } from "@twokey/core/internal";
import { reportPaths } from "@twokey/wave/internal";
import { applyTree, mergeTrees, settleApply, settleLoan, type Worktree } from "@twokey/workspace";
import type { Applied, MergeTrees } from "@twokey/workspace/internal";

export interface FolderWrites {
  merge: MergeTrees;
  apply(plan: Parameters<typeof applyTree>[1]): Promise<Applied>;
}

export function folderWrites(worktree: Worktree): FolderWrites {
  return { merge: (sides) => mergeTrees(worktree.store, sides), apply: (plan) => applyTree(worktree, plan) };
}

/** A run, as far as a write to the user's folder needs it. Whoever passes it holds that folder's lock. */
export interface FolderWriter {
  readonly worktree: Worktree;
  readonly trees: FolderWrites;
  readonly state: RunState;
  record(event: RunEvent): void;
}

export interface FolderMerge {
  /** The folder as it was, and with the work. */
  from: ObjectId;
  to: ObjectId;
  conflicts: string[];
  /** Present if the folder was written. The caller logs the event that ends the write. */
  applied?: Applied;
}

interface MergePlan {
  purpose?: "apply" | "undo";
  base: ObjectId;
  work: ObjectId;
  /** In place of `folderNow`. */
  look?(): Promise<ObjectId>;
  mayWrite?(merge: FolderMerge): boolean | Promise<boolean>;
}

/** A file that is edited under each of this many merges is replaced, and what it held is kept in the store. */
const MOST_TRIES = 3;

class EditedMeanwhile extends Error {}

/** Makes the change from `base` to `work` in the user's folder, by a three-way merge. With a conflict, nothing changes. */
export async function mergeIntoFolder(run: FolderWriter, plan: MergePlan): Promise<FolderMerge> {
  const { purpose = "apply", base, work, look = () => folderNow(run), mayWrite } = plan;
  const { worktree } = run;
  for (let tries = 1; ; tries += 1) {
    const from = await look();
    const { tree: to, conflicts } = await run.trees.merge({ base, ours: from, theirs: work });
    const merge = { from, to, conflicts };
    if (conflicts.length > 0 || from === to || (await mayWrite?.(merge)) === false) return merge;
    const seen = await worktree.store.listing(from);
    const onReady = (applied: Applied) => {
      if (tries < MOST_TRIES && applied.overwritten?.some((file) => seen.has(file))) throw new EditedMeanwhile();
      run.record({ type: "folder.writing", at: Date.now(), purpose, from, to, work, ...applied });
    };
    try {
      return { ...merge, applied: await run.trees.apply({ start: startOf(run.state), from, to, onReady }) };
    } catch (error) {
      if (!(error instanceof EditedMeanwhile)) throw error;
    }
  }
}

/** A snapshot of the user's folder. What the run has put there is in it, even where that is ignored. */
export async function folderNow({ worktree, state }: FolderWriter): Promise<ObjectId> {
  const start = startOf(state);
  const given = state.inFolder ? [] : await worktree.store.changes(start.tree, state.folder?.latest ?? start.tree);
  worktree.keep(given.flatMap(({ path, before }) => (before ? [] : path)));
  worktree.overlook(reportPaths(state));
  return worktree.snapshot(start);
}

/** Finishes what a killed process was writing in the user's folder. */
export async function settleFolder(worktree: Worktree): Promise<void> {
  await settleLoan(worktree);
  await settleApply(worktree);
}

/** Once the folder is settled, a write that has no end in the log is either whole or was never begun. */
export async function recogniseWrite(run: FolderWriter): Promise<void> {
  const { worktree, state } = run;
  if (!state.folder?.writing) return;
  const { from, to } = state.folder.writing;
  const changes = await worktree.store.changes(from, to);
  worktree.keep(changes.flatMap(({ path, before }) => (before ? [] : path)));
  const now = await worktree.store.listing(await folderNow(run));
  if (changes.some(({ path, after }) => now.get(path)?.id === after?.id && now.get(path)?.mode === after?.mode))
    run.record({ type: "folder.written", at: Date.now() });
}

function startOf(state: RunState): Start {
  const seal = mainOf(state)?.seal;
  if (!seal) throw new Error("a run has no work before Seal");
  return seal.start;
}
