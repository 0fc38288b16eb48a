import { type StopReason, UsageError } from "@twokey/core";
import { LogDamage } from "./log/line.ts";
import { type FoldedLog, readLog } from "./log/read-log.ts";
import { withSideFiles } from "./log/side-files.ts";
import { throughCache } from "./manage/summary-cache.ts";
import { describeRun, type RunResult, type RunSummary, summarise } from "./report/result.ts";
import { findRun, type RunLocation, stateFolder } from "./state/layout.ts";
import { isLive } from "./state/lock.ts";

export interface RunQuery {
  /** A run's id, a unique prefix of one, or `last` for the newest run of the project that holds `cwd`. */
  id: string;
  cwd: string;
}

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
  return describeRun(location, log?.state, { isLive: isDriven(location, log), unlogged: damage });
}

export function openLog(location: RunLocation): { log?: FoldedLog; damage?: StopReason } {
  try {
    return { log: withSideFiles(location, readLog(location.logPath)) };
  } catch (error) {
    if (error instanceof LogDamage) return { damage: { code: "log-damaged", line: error.line, detail: error.message } };
    throw error;
  }
}

function isDriven(location: RunLocation, log: FoldedLog | undefined): boolean {
  return log?.state.status === "running" && isLive(location);
}
