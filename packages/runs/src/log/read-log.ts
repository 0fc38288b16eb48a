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
  const see = (event: RunEvent, before: RunState | undefined) => before && visit?.(event, before);
  return foldText(fs.readFileSync(logPath, "utf8"), logPath, undefined, see);
}

/** Goes on from `earlier` with the text that follows it in the log. */
export function foldText(
  text: string,
  logPath: string,
  earlier: FoldedLog | undefined,
  visit: (event: RunEvent, before: RunState | undefined, after: RunState) => void,
): FoldedLog {
  let state = earlier?.state;
  let { lines, bytes, hash } = earlier?.end ?? EMPTY_LOG;
  const texts = text.split("\n");
  const torn = texts.pop() ?? "";
  for (const entry of texts) {
    lines += 1;
    const line = decodeLine(entry, lines, hash, logPath);
    const next = fold(state, line.event);
    if (!next || next === state) throw new LogDamage(lines, `${line.event.type} cannot happen at this point`);
    visit(line.event, state, next);
    [state, hash] = [next, line.hash];
  }
  if (!state) throw new LogDamage(1, "the log is empty");
  return { state, end: { lines, bytes: bytes + Buffer.byteLength(text) - Buffer.byteLength(torn), hash } };
}

function fold(state: RunState | undefined, event: RunEvent): RunState | undefined {
  if (state) return apply(state, event);
  return event.type === "run.created" ? createRun(event) : undefined;
}
