import fs from "node:fs";
import path from "node:path";
import { apply, createRun, type EventOf, RunEvent, type RunState } from "@twokey/core";
import { appendLines, syncFolder } from "@twokey/workspace/internal";
import { EMPTY_LOG, encodeLine, LogDamage, type LogEnd } from "./line.ts";
import { type FoldedLog, readLog } from "./read-log.ts";

/** A run's log and the state that it folds to. The state moves only after the event is on disk. */
export class Journal {
  readonly #logPath: string;
  #state: RunState;
  #end: LogEnd;
  #stamp: string | undefined;

  private constructor(logPath: string, { state, end }: FoldedLog) {
    this.#logPath = logPath;
    this.#state = state;
    this.#end = end;
    this.#stamp = stampOf(logPath);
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

  /** Cuts off a torn last line. The caller holds the run's lock. */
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
    if (stampOf(this.#logPath) !== this.#stamp) this.#reread();
    const { text, end } = encodeLine(event, this.#end);
    appendLines(this.#logPath, this.#end.bytes, text);
    [this.#state, this.#end, this.#stamp] = [state, end, stampOf(this.#logPath)];
  }

  /** Something else touched the file. The run goes on only if it holds exactly the events that were written. */
  #reread(): void {
    if (!fs.existsSync(this.#logPath)) throw new LogDamage(1, "the log was removed while the run was writing it");
    const { end } = readLog(this.#logPath);
    if (end.hash !== this.#end.hash || end.bytes !== fs.statSync(this.#logPath).size) {
      const line = Math.min(end.lines, this.#end.lines) + 1;
      throw new LogDamage(line, "something else changed the log while the run was writing it");
    }
    this.#end = end;
  }
}

/** Changes with any write to the file, also one that keeps its size. */
export function stampOf(file: string): string | undefined {
  const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeNs}`;
}
