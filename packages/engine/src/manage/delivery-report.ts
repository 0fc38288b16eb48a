import type { RunLocation } from "../state/layout.ts";
import { type RecordOf, readRunRecord } from "./records.ts";

/** What became of `--commit` and `--pr`. Before DONE, and for a run that changed nothing, all of it is null. */
export interface DeliveryReport {
  commit: string | null;
  /** Null on a detached HEAD too. */
  branch: string | null;
  /** Files with uncommitted work of the user's, which the checks saw and the commit lacks. */
  leftOut: string[];
  pullRequest: NonNullable<RecordOf<"delivery">["pullRequest"]> | null;
  /** Why the commit or the pull request is missing. */
  error: string | null;
}

export function describeDelivery(location: RunLocation): DeliveryReport | null {
  const record = readRunRecord(location, "delivery");
  if (!record?.wishes.commit && !record?.wishes.pr) return null;
  const { commit = null, branch = null, leftOut = [], pullRequest = null, error = null } = record;
  return { commit, branch, leftOut, pullRequest, error };
}
