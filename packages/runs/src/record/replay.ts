import { type RunState, type RunStatus, runStatus, type StopReason } from "@twokey/core";
import { mainOf, type RunId } from "@twokey/core/internal";
import { findRun, isLive, type RunQuery, stateFolder } from "@twokey/workspace/internal";
import { LogDamage } from "../log/line.ts";
import { readLog } from "../log/read-log.ts";
import { Audit } from "./audit.ts";
import { hashFaults, receiptFaults, receiptTextOf } from "./seals.ts";

export interface Difference {
  /** Of the log, from 1. A receipt is compared with the last. */
  line: number;
  check: "log" | "decision" | "hash" | "receipt";
  message: string;
}

export interface Replay {
  runId: RunId;
  logPath: string;
  agrees: boolean;
  /** How many events were folded, and how many of them were decisions that the reducer had to ask for. */
  events: number;
  decisions: number;
  /** What the log folds to. Null if it is damaged, or does not get that far. */
  status: RunStatus | null;
  reason: StopReason["code"] | null;
  contractHash: string | null;
  planHash: string | null;
  tree: string | null;
  hasReceipt: boolean;
  differences: Difference[];
}

/** Folds a run's log again and holds it to the reducer, its hashes and its receipt. It runs and writes nothing. */
export function replayRun({ id, cwd }: RunQuery, { home }: { home?: string } = {}): Replay {
  const location = findRun(stateFolder(home), cwd, id);
  const { runId, logPath } = location;
  // Read first: a run that finishes meanwhile must not have its receipt compared with a log that is not DONE yet.
  const receipt = receiptTextOf(location);
  const differences: Difference[] = [];
  const audit = new Audit();
  let line = 1;
  const note = (check: Difference["check"], messages: readonly string[]) =>
    differences.push(...messages.map((message) => ({ line, check, message })));

  let state: RunState | undefined;
  try {
    state = readLog(logPath, (event, before) => {
      line += 1;
      note("decision", audit.faultsOf(event, before));
      note("hash", hashFaults(event, before));
    }).state;
    if (receipt !== undefined) note("receipt", receiptFaults(receipt, state));
  } catch (error) {
    if (!(error instanceof LogDamage)) throw error;
    differences.push({ line: error.line, check: "log", message: error.message });
    line = error.line - 1;
  }

  const main = state && mainOf(state);
  return {
    runId,
    logPath,
    agrees: differences.length === 0,
    events: line,
    decisions: audit.decisions,
    status: state ? runStatus(state, isLive(location)) : null,
    reason: state?.stop?.reason.code ?? null,
    contractHash: main?.seal?.contractHash ?? null,
    planHash: state?.planning?.planHash ?? null,
    tree: main?.phase === "done" ? (main.attempt?.tree ?? null) : null,
    hasReceipt: receipt !== undefined,
    differences,
  };
}
