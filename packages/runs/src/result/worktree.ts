import type { RunState } from "@twokey/core";
import { named as checkouts } from "@twokey/workspace";
import { CommitRecord, type RunLocation, readRecord } from "@twokey/workspace/internal";

/** Where a run in a named worktree has its work. */
export interface WorktreeReport extends checkouts.NamedWorktree {
  /** Null until the run is DONE and committed. */
  commit: string | null;
  /** What `origin` already holds of the branch, if the rest cannot be merged and must be applied as a patch. */
  since: string | null;
  /** Why a run that is DONE has no commit. */
  error: string | null;
}

export async function describeWorktree(
  { folder }: RunLocation,
  state: RunState | undefined,
): Promise<WorktreeReport | null> {
  const record = readRecord(folder, CommitRecord);
  if (!record) return null;
  const { name, branch, path, origin } = record;
  const commit = state?.delivery.commit?.commit ?? null;
  const error = (commit === null && state?.delivery.error) || null;
  // The user may have deleted the repository, or moved to unrelated history.
  const since = commit && (await checkouts.heldByUser(record, commit).catch(() => undefined));
  return { name, branch, path, origin, commit, since: since ?? null, error };
}
