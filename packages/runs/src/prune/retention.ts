import type { RunState } from "@twokey/core";
import { CommitRecord, type RunLocation, readRecord } from "@twokey/workspace/internal";
import { openLog } from "../log/open-log.ts";

export interface Retention {
  /** Only runs last active this long ago go. The default is 30 days, and no limit with `keep` or `all`. */
  olderThanMs?: number;
  /** The newest runs of each project that stay. The default is 1, and 0 with `olderThanMs` or `all`. */
  keep?: number;
  /** Lets runs go that could be resumed, or cannot be read. */
  unfinished?: boolean;
  /** The same, and also the runs that closed a wave. */
  all?: boolean;
}

export type KeptFor = "live" | "unfinished" | "unreadable" | "closes-wave" | "newest" | "recent";

export interface Verdict {
  location: RunLocation;
  state: RunState | undefined;
  /** Undefined for a run that may go. */
  keptFor: KeptFor | undefined;
}

const DEFAULT_AGE_MS = 30 * 86_400_000;

/** Whatever was last active after this time stays. */
export function cutoffOf({ olderThanMs, keep, all }: Retention): number {
  return Date.now() - (olderThanMs ?? (all || keep !== undefined ? 0 : DEFAULT_AGE_MS));
}

/** `runs` are those of one project, newest first. */
export function judgeRuns(runs: readonly RunLocation[], retention: Retention): Verdict[] {
  const { all, unfinished = all, olderThanMs, keep = all || olderThanMs !== undefined ? 0 : 1 } = retention;
  const cutoff = cutoffOf(retention);
  return runs.map((location, place) => {
    const { state, isFinished } = stateOf(location);
    const reasons: [KeptFor, boolean][] = [
      ["unreadable", !state && !unfinished],
      ["unfinished", !isFinished && !unfinished],
      ["closes-wave", state?.status === "done" && state.planning?.plan?.wave !== undefined && !all],
      ["newest", place < keep],
      ["recent", (state?.updatedAt ?? location.createdAt) > cutoff],
    ];
    return { location, state, keptFor: reasons.find(([, holds]) => holds)?.[0] };
  });
}

/** A run that is DONE still has something to resume if its commit or pull request failed. */
function stateOf(location: RunLocation): { state?: RunState; isFinished: boolean } {
  try {
    const state = openLog(location).log?.state;
    const { commit, error } = state?.delivery ?? {};
    const isOwing = error !== undefined || (!commit && readRecord(location.folder, CommitRecord) !== undefined);
    return { state, isFinished: state?.status === "done" && !isOwing };
  } catch {
    return { isFinished: false };
  }
}
