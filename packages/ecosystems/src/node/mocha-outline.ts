import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";

/** mocha numbers these among its failures. */
export const NOT_A_TEST = /^(?:"(?:before|after) (?:all|each)" hook|Uncaught error outside test suite)/;

const ENTRY = /^((?: {2}){1,32})(?:([✔✓√]|-|\d+\)) )?(\S.*)/;
// Twice, so that a title which ends like a time reads the same whether or not the test was slow.
const SLOW = /(?: \(\d+ms\)){1,2}$/;
const LIST_REPORTER_TIME = /: \d+ms$/;

/**
 * The tree that the spec reporter draws. A suite's title is any indented line, and tests print into the same stream,
 * so wherever the two cannot be told apart the tally gives up its names rather than keep ones that may change.
 */
export class MochaOutline {
  readonly tally: Tally;
  readonly #suites: { title: string; doubtful: boolean; used: boolean }[] = [];
  #failures = 0;
  #sawBlank = false;
  #topSuiteMayStart = true;

  constructor(tally: Tally) {
    this.tally = tally;
  }

  line(text: string): void {
    if (!this.tally.named) return;
    if (text === "") {
      this.#sawBlank = this.#topSuiteMayStart = true;
      return;
    }
    const [, indent, mark, title = ""] = ENTRY.exec(text) ?? [];
    if (!indent) return;
    const depth = indent.length / 2 - 1;
    const status = this.#statusOf(mark);
    if (status) this.#test(status, title, depth);
    else this.#suite(text.trimStart(), depth);
  }

  #statusOf(mark: string | undefined): TestStatus | undefined {
    if (mark === undefined) return undefined;
    if (mark === "-") return "skipped";
    if (!mark.endsWith(")")) return "passed";
    return mark === `${this.#failures + 1})` ? "failed" : undefined;
  }

  #suite(title: string, depth: number): void {
    if (depth > this.#suites.length) return;
    // A blank line sets each top suite apart, where blank lines survive: pnpm drops them.
    const setApart = depth === 0 && this.#sawBlank;
    if (setApart && !this.#topSuiteMayStart) return;
    this.#topSuiteMayStart = false;
    const doubtful = !setApart && this.#suites[depth]?.used === false;
    this.#suites.splice(depth, Infinity, { title: clip(title), doubtful, used: false });
  }

  #test(status: TestStatus, title: string, depth: number): void {
    if (status === "failed") this.#failures++;
    if (NOT_A_TEST.test(title)) return;
    const suites = this.#suites.slice(0, depth);
    this.tally.test(status, [...suites.map((suite) => suite.title), title.replace(SLOW, "")]);
    // A dash may as well be a bullet that a test printed, so it closes no suite.
    if (status !== "skipped") this.#suites.splice(depth);
    for (const suite of suites) suite.used = true;
    this.#topSuiteMayStart = depth === 0;
    if (suites.length < depth || suites.some((suite) => suite.doubtful) || LIST_REPORTER_TIME.test(title)) {
      this.tally.named &&= status === "skipped";
    }
  }
}
