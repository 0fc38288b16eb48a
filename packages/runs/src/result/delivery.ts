import type { RunState } from "@twokey/core";
import type { FileStat } from "@twokey/workspace";
import { CommitRecord, type RunLocation, readRecord } from "@twokey/workspace/internal";
import { call } from "../call.ts";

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

/** Whether a run is DONE, and its commit or pull request is still to be made. */
export function owesDelivery({ folder }: RunLocation, { status, delivery }: RunState): boolean {
  const { asked, commit, pullRequest } = delivery;
  const wantsCommit =
    asked.commit || asked.pr || asked.branch !== undefined || readRecord(folder, CommitRecord) !== undefined;
  return status === "done" && ((wantsCommit && !commit) || (asked.pr === true && !pullRequest));
}

const MOST_LOOKED_AT = 200;

/** Whether the files of a change have been committed since Seal, with nothing left uncommitted in them. */
export async function isCommittedByHand({ project, head }: RunState, changes: readonly FileStat[]): Promise<boolean> {
  if (!project.isRepository || changes.length === 0) return false;
  const paths = changes.slice(0, MOST_LOOKED_AT).map(({ path }) => path);
  const git = (...args: string[]) =>
    call(project.root, "git", ["--no-optional-locks", "--literal-pathspecs", ...args, "--", ...paths]);
  const since = await git("rev-list", "-1", head?.commit ? `${head.commit}..HEAD` : "HEAD");
  return since.stdout !== "" && (await git("status", "--porcelain", "--untracked-files=all")).stdout === "";
}
