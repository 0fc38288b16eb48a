import {
  apply,
  type Posted,
  type RunEvent,
  type RunMode,
  type RunState,
  type Settings,
  type StopReason,
  seenBy,
  type TaskState,
} from "@twokey/core";
import { readLog } from "../log/read-log.ts";
import { describeRun, type RunResult } from "../report/result.ts";
import { stopMessage } from "../report/stop-message.ts";
import type { RunLocation } from "../state/layout.ts";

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
export interface Chronicle {
  first: RunState;
  entries: readonly Entry[];
  state: RunState;
  result: RunResult;
}

export const WITHHELD = "The words are left out, since they could give away a held-out test.";

export async function readChronicle(location: RunLocation): Promise<Chronicle> {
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

export function sayStop(reason: StopReason, { state }: Chronicle): string {
  if (reason.code === "contract-unsound" && state.tasks.some(({ contract }) => contract.holdout))
    return `The contract was found unsound. ${WITHHELD}`;
  return stopMessage(reason, "the log");
}

export function dateOf(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}
