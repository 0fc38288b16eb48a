import fs from "node:fs";
import { apply, createRun, type RunEvent, type RunState } from "@twokey/core";
import { decodeLine, EMPTY_LOG, LogDamage, type LogEnd } from "./line.ts";

const PIECE_BYTES = 64 * 1024;
/** Decoding this many lines and then folding them is quicker than taking turns at each. */
const BATCH_LINES = 256;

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
  let log: FoldedLog | undefined;
  for (const text of wholeLines(logPath)) log = foldText(text, logPath, log, see);
  return log ?? foldText("", logPath, undefined, see);
}

/** A file's text in pieces that end with a newline, so that a long log is never in memory all at once. */
function* wholeLines(file: string): Generator<string> {
  const descriptor = fs.openSync(file, "r");
  try {
    let buffer = Buffer.allocUnsafe(PIECE_BYTES);
    for (let position = 0; ; ) {
      const size = fs.readSync(descriptor, buffer, 0, buffer.length, position);
      const end = buffer.subarray(0, size).lastIndexOf("\n") + 1;
      position += end;
      if (end > 0) yield buffer.toString("utf8", 0, end);
      else if (size < buffer.length) return;
      else buffer = Buffer.allocUnsafe(2 * size);
    }
  } finally {
    fs.closeSync(descriptor);
  }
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
  for (let from = 0; from < texts.length; from += BATCH_LINES) {
    const batch = decodeLines(texts.slice(from, from + BATCH_LINES), { lines, hash }, logPath);
    for (const event of batch.events) {
      lines += 1;
      const next = fold(state, event);
      if (!next || next === state) throw new LogDamage(lines, `${event.type} cannot happen at this point`);
      visit(event, state, next);
      state = next;
    }
    if (batch.fault) throw batch.fault;
    hash = batch.hash;
  }
  if (!state) throw new LogDamage(1, "the log is empty");
  return { state, end: { lines, bytes: bytes + Buffer.byteLength(text) - Buffer.byteLength(torn), hash } };
}

/** Stops at a line that cannot be read. Its `fault` is returned, since an earlier line may yet be refused by the fold. */
function decodeLines(
  texts: readonly string[],
  { lines, hash }: Omit<LogEnd, "bytes">,
  logPath: string,
): { events: RunEvent[]; hash: string; fault?: unknown } {
  const events: RunEvent[] = [];
  try {
    for (const text of texts) {
      const line = decodeLine(text, lines + events.length + 1, hash, logPath);
      events.push(line.event);
      hash = line.hash;
    }
    return { events, hash };
  } catch (fault) {
    return { events, hash, fault };
  }
}

function fold(state: RunState | undefined, event: RunEvent): RunState | undefined {
  if (state) return apply(state, event);
  return event.type === "run.created" ? createRun(event) : undefined;
}
