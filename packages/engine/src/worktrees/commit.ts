import { mainOf, type RunState, summaryOf } from "@twokey/core";
import { named as checkouts, Store, Worktree } from "@twokey/workspace";
import { type RunLocation, storeFolder } from "../state/layout.ts";
import { CommitRecord, readRecord, writeRecord } from "../state/worktree-records.ts";

/** Where a run in a named worktree has its work. */
export interface WorktreeReport extends checkouts.NamedWorktree {
  /** Null until the run is DONE and committed. */
  commit: string | null;
  /** What `origin` already holds of the branch, if the rest cannot be merged and must be applied as a patch. */
  since: string | null;
  /** Why a run that is DONE has no commit. */
  error: string | null;
}

export function owesCommit({ folder }: RunLocation, state: RunState | undefined): boolean {
  const record = readRecord(folder, CommitRecord);
  return state?.status === "done" && record !== undefined && record.commit === undefined;
}

/** The text whose first line is the subject of a run's commit. */
export function subjectOf({ planning, goal }: RunState): string {
  return planning?.plan?.wave?.commitMessage ?? goal;
}

/** A failure is recorded, and never undoes the verdict. The caller holds the project's lock. */
export async function commitResult(location: RunLocation, state: RunState, open?: Worktree): Promise<void> {
  const record = readRecord(location.folder, CommitRecord);
  const { seal, attempt } = mainOf(state) ?? {};
  if (!record || !seal || !attempt || !owesCommit(location, state)) return;
  try {
    if (!checkouts.isCheckout(record.path)) throw new Error("its checkout is gone");
    const worktree = open ?? new Worktree(state.project, await Store.create(storeFolder(location.projectFolder)));
    const commit = await checkouts.commitNamed(record, worktree.store, {
      runId: location.runId,
      goal: subjectOf(state),
      summary: summaryOf(state),
      contractHash: seal.contractHash,
      base: record.base,
      copied: record.copied,
      start: seal.start.original ?? seal.start.tree,
      verified: attempt.tree,
      isCurrent: open !== undefined || (await worktree.snapshot(seal.start)) === attempt.tree,
    });
    await writeRecord(location.folder, { ...record, commit, error: undefined });
  } catch (error) {
    await writeRecord(location.folder, { ...record, error: error instanceof Error ? error.message : String(error) });
  }
}

export async function describeWorktree({ folder }: RunLocation): Promise<WorktreeReport | null> {
  const record = readRecord(folder, CommitRecord);
  if (!record) return null;
  const { name, branch, path, origin, commit = null, error = null } = record;
  // The user may have deleted the repository, or moved to unrelated history.
  const since = commit && (await checkouts.heldByUser(record, commit).catch(() => undefined));
  return { name, branch, path, origin, commit, since: since ?? null, error };
}
