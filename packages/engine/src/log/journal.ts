import fs from "node:fs";
import path from "node:path";
import { apply, createRun, type EventOf, RunEvent, type RunState } from "@twokey/core";
import { EMPTY_LOG, encodeLine, LogDamage, type LogEnd } from "./line.ts";
import type { FoldedLog } from "./read-log.ts";

/** A run's log and the state that it folds to. The state moves only after the event is on disk. */
export class Journal {
  readonly #logPath: string;
  #state: RunState;
  #end: LogEnd;

  private constructor(logPath: string, { state, end }: FoldedLog) {
    this.#logPath = logPath;
    this.#state = state;
    this.#end = end;
  }

  /** The log appears with its first line, or not at all. */
  static create(logPath: string, created: EventOf<"run.created">): Journal {
    const { text, end } = encodeLine(RunEvent.parse(created), EMPTY_LOG);
    const folder = path.dirname(logPath);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(`${logPath}.new`, text, { flush: true });
    fs.renameSync(`${logPath}.new`, logPath);
    for (const parent of [folder, path.dirname(folder)]) syncFolder(parent);
    return new Journal(logPath, { state: createRun(created), end });
  }

  /** Cuts off a torn last line. The caller holds the project's lock. */
  static reopen(logPath: string, log: FoldedLog): Journal {
    fs.truncateSync(logPath, log.end.bytes);
    return new Journal(logPath, log);
  }

  get state(): RunState {
    return this.#state;
  }

  record(unparsed: RunEvent): void {
    // Parsed first, so that the state is exactly what a later fold of the log will give.
    const event = RunEvent.parse(unparsed);
    const state = apply(this.#state, event);
    if (state === this.#state) throw new Error(`${event.type} cannot happen at this point`);
    const { text, end } = encodeLine(event, this.#end);
    if (fs.statSync(this.#logPath, { throwIfNoEntry: false })?.size !== this.#end.bytes) {
      throw new LogDamage(this.#end.lines, "something else changed the log while the run was writing it");
    }
    try {
      fs.appendFileSync(this.#logPath, text, { flush: true });
    } catch (error) {
      fs.truncateSync(this.#logPath, this.#end.bytes);
      throw error;
    }
    [this.#state, this.#end] = [state, end];
  }
}

function syncFolder(folder: string): void {
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
