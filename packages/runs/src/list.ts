import { UsageError } from "@twokey/core";
import { findRun, isLive, type RunLocation, type RunQuery, stateFolder } from "@twokey/workspace/internal";
import { openLog } from "./log/open-log.ts";
import type { FoldedLog } from "./log/read-log.ts";
import { describeRun, type RunResult, type RunSummary, summarise } from "./result/result.ts";
import { throughCache } from "./summary-cache.ts";

/** Every project's runs, newest first. One that cannot be read is listed as such, and hides no other. */
export function listRuns({ home }: { home?: string } = {}): RunSummary[] {
  return throughCache(stateFolder(home), (location) => {
    try {
      const { log, damage } = openLog(location);
      return summarise(location, log?.state, { isLive: isDriven(location, log), unlogged: damage });
    } catch (error) {
      const detail = error instanceof UsageError ? error.message : `${location.logPath} cannot be read: ${error}`;
      return summarise(location, undefined, { isLive: false, unlogged: { code: "internal-error", detail } });
    }
  });
}

export async function showRun({ id, cwd }: RunQuery, { home }: { home?: string } = {}): Promise<RunResult> {
  const location = findRun(stateFolder(home), cwd, id);
  const { log, damage } = openLog(location);
  return describeRun(location, log?.state, {
    isLive: isDriven(location, log),
    isLocked: isLive(location),
    unlogged: damage,
  });
}

function isDriven(location: RunLocation, log: FoldedLog | undefined): boolean {
  return log?.state.status === "running" && isLive(location);
}
