import { closeSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { cutNotice } from "./excerpt.ts";
import { Tail } from "./tail.ts";

const BYTES_PER_END = 4 * 1024 * 1024;

/** A log of bounded size: its head is written as it arrives, and its tail on closing. Never throws. */
export class LogFile {
  readonly #tail = new Tail(BYTES_PER_END);
  #headRoom = BYTES_PER_END;
  #fd: number | undefined;

  constructor(path: string) {
    bestEffort(() => {
      mkdirSync(dirname(path), { recursive: true });
      this.#fd = openSync(path, "w");
    });
  }

  write(chunk: Buffer): void {
    const head = chunk.subarray(0, this.#headRoom);
    this.#headRoom -= head.length;
    this.#append(head);
    this.#tail.write(chunk.subarray(head.length));
  }

  close(): void {
    for (const part of [cutNotice(this.#tail.droppedBytes), ...this.#tail.parts()]) this.#append(part);
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) bestEffort(() => closeSync(fd));
  }

  #append(data: Buffer | string): void {
    const fd = this.#fd;
    if (fd !== undefined && data.length > 0) bestEffort(() => writeFileSync(fd, data));
  }
}

/** Replaces a finished log by what `change` makes of its text. Never throws. */
export function rewriteLog(path: string, change: (text: string) => string): void {
  bestEffort(() => {
    const text = readFileSync(path, "utf8");
    const changed = change(text);
    if (changed === text) return;
    writeFileSync(`${path}.new`, changed, { flag: "wx" });
    renameSync(`${path}.new`, path);
  });
}

function bestEffort(action: () => void): void {
  try {
    action();
  } catch {
    // The log is for people to read later. A full disk must not change what a check or an agent reports.
  }
}
