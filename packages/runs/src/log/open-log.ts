import type { RunState, StopReason } from "@twokey/core";
import type { RunLocation } from "@twokey/workspace/internal";
import { LogDamage } from "./line.ts";
import { type FoldedLog, readLog } from "./read-log.ts";
import { withSideFiles } from "./side-files.ts";

export function openLog(location: RunLocation): { log?: FoldedLog; damage?: StopReason } {
  try {
    return { log: withSideFiles(location, readLog(location.logPath)) };
  } catch (error) {
    if (error instanceof LogDamage) return { damage: { code: "log-damaged", line: error.line, detail: error.message } };
    throw error;
  }
}

/** Throws a plain `Error` for a damaged log, which is no fault of the command line. */
export function readState(location: RunLocation): RunState {
  return withSideFiles(location, readWhole(location)).state;
}

export function readWhole({ logPath, runId }: RunLocation): FoldedLog {
  try {
    return readLog(logPath);
  } catch (error) {
    if (!(error instanceof LogDamage)) throw error;
    throw new Error(`the log of run ${runId} is damaged at line ${error.line}: ${error.message} (${logPath})`);
  }
}
