import fs from "node:fs";
import { apply, createRun, type RunEvent, type RunState } from "@twokey/core";
import { decodeLine, EMPTY_LOG, LogDamage, type LogEnd } from "./line.ts";

export interface FoldedLog {
  state: RunState;
  /** After the last whole line. */
  end: LogEnd;
}

/**
 * Folds a run's log. A last line with no newline is a write that never finished, which nothing acted on, so it is
 * passed over. Any other damage throws `LogDamage`. `visit` sees each event after the first.
 */
export function readLog(logPath: string, visit?: (event: RunEvent, before: RunState) => void): FoldedLog {
  return foldText(
    fs.readFileSync(logPath, "utf8"),
    logPath,
    undefined,
    (event, before) => before && visit?.(event, before),
  );
}

/** Goes on from `earlier` with the text that follows it in the log. */
export function foldText(
  text: string,
  logPath: string,
  earlier: FoldedLog | undefined,
  visit: (event: RunEvent, before: RunState | undefined, after: RunState) => void,
): FoldedLog {
  let { state, end = EMPTY_LOG }: Partial<FoldedLog> = earlier ?? {};
  for (const row of text.split("\n").slice(0, -1)) {
    const line = decodeLine(row, end, logPath);
    const { event } = line;
    const next = fold(state, event);
    if (!next || next === state) throw new LogDamage(line.end.lines, `${event.type} cannot happen at this point`);
    visit(event, state, next);
    [state, end] = [next, line.end];
  }
  if (!state) throw new LogDamage(1, "the log is empty");
  return { state, end };
}

function fold(state: RunState | undefined, event: RunEvent): RunState | undefined {
  if (state) return apply(state, event);
  return event.type === "run.created" ? createRun(event) : undefined;
}
