import { createHash } from "node:crypto";
import { maskVolatile, type Sha256 } from "@twokey/core/internal";

const KEPT_LINES = 1500;
const KEPT_CHARACTERS = 300;

/** Collects the first and last lines of a stream, to tell whether two failures are the same one. */
export class LineSample {
  readonly #first: string[] = [];
  readonly #last: string[] = [];
  #count = 0;

  add(line: string): void {
    // A slice would keep the whole of a long line alive.
    const text = line.length > KEPT_CHARACTERS ? ` ${line.slice(0, KEPT_CHARACTERS)}`.slice(1) : line;
    if (this.#count < KEPT_LINES) this.#first.push(text);
    else this.#last[this.#count % KEPT_LINES] = text;
    this.#count += 1;
  }

  lines(): string[] {
    return [...this.#first, ...this.#last.filter(Boolean)];
  }
}

/** Lines are sorted, because parallel runners finish their tests in any order. */
export function signatureOf(facts: unknown, lines: readonly string[]): Sha256 {
  const steady = lines.filter((line) => !PROGRESS.test(line)).map(maskVolatile);
  return createHash("sha256")
    .update(JSON.stringify([facts, steady.sort()]))
    .digest("hex");
}

/** What a build prints depends on what the last one left in its cache. */
const PROGRESS = /^\s*(?:Compiling|Downloading|Downloaded|Updating|Locking|Blocking) |cache (?:hit|miss)/;
