const PASSING =
  /^\s*(?:ok(?: \d| - |\s{2})|# Subtest: |[✓✔√] |--- PASS: |=== (?:RUN|CONT|PAUSE|NAME) |PASS\b|test .* \.\.\. ok$)|\bPASSED(?: +\[ ?\d+%\])?$|\) \.\.\. ok$/;
const FAILING =
  /^\s*(?:not ok\b|[✗✘✖×✕] |● (?!Console)|--- FAIL: |FAIL(?:ED)?\b|ERROR\b|\d+\) \S|E {3}|_{3,} .* _{3,}$|---- .* ----$|error(?:\[E\d+\])?: |panic: )|\b(?:Assertion|Type|Reference|Syntax|Range)Error\b|\bpanicked at |\berror TS\d|^\s+\S+_test\.go:\d+: /;
/** These say where a runner was, and nothing of what went wrong. */
const NOISE = /^\s*(?:at )?.*\(?(?:node:(?:internal|async_hooks)|\/node_modules\/).*:\d+:\d+\)?$|^\s*duration_ms: /;

const LINES_AFTER = 40;
const LONGEST_LINE = 400;
const BUDGET = 6000;

/** Collects what a stream says about its failures, however much else it prints before and after them. */
export class FailureLines {
  readonly #lines: string[] = [];
  #size = 0;
  #left = 0;

  add(whole: string): void {
    if (this.#size > BUDGET) return;
    // A slice would keep the whole of a long line alive.
    const line = ` ${whole.slice(0, LONGEST_LINE)}`.slice(1);
    if (PASSING.test(line)) this.#left = 0;
    else if (FAILING.test(line)) this.#left = LINES_AFTER;
    if (this.#left === 0) return;
    this.#left -= 1;
    if (NOISE.test(line) || (line.trim() === "" && this.#lines.at(-1)?.trim() === "")) return;
    this.#lines.push(line);
    this.#size += line.length + 1;
  }

  get text(): string {
    return [...this.#lines, ...(this.#size > BUDGET ? ["[more failures follow]"] : [])].join("\n");
  }
}

/** An output without the lines of passing tests, and without those that `shown` has already. */
export function withoutPasses(output: string, shown = ""): string {
  const seen = new Set(shown.split("\n").filter((line) => line.trim() !== ""));
  // TAP puts a block of details under each test, passed or not.
  const detail = /^\s+(?:---|\.\.\.|type: '\w+')$/;
  return output
    .split("\n")
    .filter((line) => !PASSING.test(line) && !NOISE.test(line) && !detail.test(line) && !seen.has(line))
    .join("\n")
    .replace(/\n\s*\n\s*\n/g, "\n\n")
    .trim();
}
