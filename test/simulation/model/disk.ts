import assert from "node:assert";
import fs from "node:fs";

export const CRASHES = ["before", "torn", "after"] as const;

/** What happens at a process's write number `at`, from 1. A full disk refuses `writes` in a row. */
export type Fault = { at: number; kind: (typeof CRASHES)[number] | "full"; writes?: number };

export class Died extends Error {}

/** The log's file as one process meets it. The file is real; only the wait for the device is left out. */
export class Disk {
  isDead = false;
  wasFull = false;
  #writes = 0;

  constructor(
    readonly logPath: string,
    readonly fault: Fault | undefined,
    readonly onDurable: (line: string) => void,
  ) {}

  /** Returns the function that puts `fs` back. */
  mount() {
    const real = {
      openSync: fs.openSync,
      writeFileSync: fs.writeFileSync,
      ftruncateSync: fs.ftruncateSync,
      fsyncSync: fs.fsyncSync,
      closeSync: fs.closeSync,
    };
    let [log, isUnflushed] = [undefined, false];
    Object.assign(fs, {
      openSync: (file, flags, mode) => {
        const descriptor = real.openSync(file, flags, mode);
        if (file === this.logPath && flags === "a") log = descriptor;
        return descriptor;
      },
      writeFileSync: (file, text, options) => {
        if (file !== log) return real.writeFileSync(file, text, options);
        this.#write(text, (part) => real.writeFileSync(file, part));
        isUnflushed = true;
      },
      ftruncateSync: (file, size) => this.isDead || real.ftruncateSync(file, size),
      fsyncSync: (file) => (isUnflushed &&= file !== log),
      closeSync: (file) => {
        real.closeSync(file);
        if (file !== log) return;
        log = undefined;
        assert(!isUnflushed, "7: an event was not flushed");
      },
    });
    return () => Object.assign(fs, real);
  }

  #write(text: string, put: (part: string) => void) {
    if (this.isDead) throw new Died();
    const { at, kind, writes = 1 } = this.fault ?? {};
    this.#writes += 1;
    const fault = this.#writes >= at && this.#writes < at + writes ? kind : undefined;
    // Every other torn line lacks only its newline, and so looks whole.
    if (fault === "torn" || fault === "full") put(text.slice(0, at % 2 ? -1 : text.length >> 1));
    if (fault === "full") {
      this.wasFull = true;
      throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
    }
    if (!fault || fault === "after") {
      put(text);
      this.onDurable(text);
    }
    this.isDead = fault !== undefined;
    if (this.isDead) throw new Died();
  }
}
