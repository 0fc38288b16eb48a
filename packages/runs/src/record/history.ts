import { apply, type RunEvent, type RunState, type Settings, type StopReason, type TaskState } from "@twokey/core";
import { type Posted, type RunMode, seenBy, stopMessage } from "@twokey/core/internal";
import type { RunLocation } from "@twokey/workspace/internal";
import { readLog } from "../log/read-log.ts";
import { describeRun, type RunResult } from "../result/result.ts";

/** A line of the log after its first. */
export interface Entry {
  line: number;
  event: RunEvent;
  /** As the event's task saw them before it. */
  settings: Settings;
  before?: TaskState;
  after?: TaskState;
  /** The notes that it posted, closed or answered, as it left them. */
  notes: readonly Posted[];
}

/** All that a record is made from. */
export interface RunHistory {
  first: RunState;
  entries: readonly Entry[];
  state: RunState;
  result: RunResult;
}

export const WITHHELD = "The words are left out, since they could give away a held-out test.";

export async function readRunHistory(location: RunLocation): Promise<RunHistory> {
  const entries: Entry[] = [];
  let first: RunState | undefined;
  const { state } = readLog(location.logPath, (event, run) => {
    first ??= run;
    const taskIn = ({ tasks }: RunState) => tasks.find(({ id }) => "task" in event && id === event.task);
    const before = taskIn(run);
    const { settings } = before ? seenBy(run, before) : run;
    const next = apply(run, event);
    const notes = next.board === run.board ? [] : next.board.filter((note, place) => note !== run.board[place]);
    entries.push({ line: entries.length + 2, event, settings, before, after: taskIn(next), notes });
  });
  // Whether a process still drives the run is not in the log, so it must not show in the record.
  const result = await describeRun(location, state, { isLive: state.status === "running" });
  return { first: first ?? state, entries, state, result };
}

export function modeOf({ mode }: Settings, { planning }: Pick<RunState, "planning">): RunMode {
  return mode ?? (planning ? "delegated" : "single");
}

export function sayStop(reason: StopReason, { state }: RunHistory): string {
  if (reason.code === "contract-unsound" && state.tasks.some(({ contract }) => contract.holdout))
    return `The contract was found unsound. ${WITHHELD}`;
  return stopMessage(reason, "the log");
}

export function dateOf(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}
