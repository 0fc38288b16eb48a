import fs from "node:fs";
import path from "node:path";
import { runProcess } from "@twokey/process";

/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 15;
const MOST_REPORTED = 20;

/** Remembers when twokey itself was at work in a room, so that a write at any other time stands out. */
export class Visits {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  clear(): void {
    fs.writeFileSync(this.#file, "");
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    fs.appendFileSync(this.#file, `\n${Date.now()}`);
    try {
      return await work();
    } finally {
      fs.appendFileSync(this.#file, ` ${Date.now()}`);
    }
  }

  /** The files under `paths` that were written after `stamp` and outside every visit. */
  async foreignWrites(paths: readonly string[], stamp: string, isExempt: (file: string) => boolean): Promise<string[]> {
    const visits = this.#read();
    const isForeign = (time: number) => !visits.some(([from, to]) => time >= from - CLOCK_SLACK_MS && time <= to + 1);
    const found: string[] = [];
    await eachNewerFile(paths, stamp, (file) => {
      if (isExempt(file)) return;
      const stat = fs.lstatSync(file, { throwIfNoEntry: false });
      if (stat && isForeign(stat.mtimeMs) && isForeign(stat.ctimeMs) && found.length < MOST_REPORTED) found.push(file);
    });
    return found;
  }

  /** A visit that a crash cut short lasts until the next one. */
  #read(): [number, number][] {
    const text = fs.existsSync(this.#file) ? fs.readFileSync(this.#file, "utf8") : "";
    const rows = text
      .split("\n")
      .filter(Boolean)
      .map((row) => row.split(" ").map(Number));
    return rows.map(([from = 0, to], index) => [from, to ?? rows[index + 1]?.[0] ?? Number.POSITIVE_INFINITY]);
  }
}

/** Calls `onFile` for each file or link under `paths` that was modified after `stamp`, caches aside. */
async function eachNewerFile(paths: readonly string[], stamp: string, onFile: (file: string) => void): Promise<void> {
  const caches = [".cache", ".vite", ".vite-temp", "__pycache__"].flatMap((name) => ["-name", name, "-prune", "-o"]);
  for (let offset = 0; offset < paths.length; offset += 500) {
    await runProcess({
      command: "find",
      args: [...paths.slice(offset, offset + 500), ...caches, "!", "-type", "d", "-newer", stamp, "-print"],
      cwd: path.dirname(stamp),
      env: process.env,
      onLine: (line, stream) => stream === "stdout" && onFile(line),
    });
  }
}
