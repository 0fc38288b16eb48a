import type { RunState } from "@twokey/core";

/** What became of `--commit` and `--pr`. Before DONE, and for a run that changed nothing, all of it is null. */
export interface DeliveryReport {
  commit: string | null;
  /** Null on a detached HEAD too. */
  branch: string | null;
  /** Files with uncommitted work of the user's, which the checks saw and the commit lacks. */
  leftOut: string[];
  pullRequest: { url: string; remote: string; branch: string } | null;
  /** Why the commit or the pull request is missing. */
  error: string | null;
}

export function describeDelivery({ delivery }: RunState): DeliveryReport | null {
  const { asked, pullRequest = null, error = null } = delivery;
  if (!asked.commit && !asked.pr && !asked.branch) return null;
  const { commit = null, branch = null, leftOut = [] } = delivery.commit ?? {};
  return { commit, branch, leftOut, pullRequest, error };
}
