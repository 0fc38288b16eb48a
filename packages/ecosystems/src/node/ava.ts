import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";

const TEST = /^ {2}(?:([✔√]) (?:\[expected fail\] )?|- \[(?:skip|todo)\] )(.*?)(?: \([\d.]+m?s\)| \(\d+m [\d.]+s\))?$/;
const FAILED = /^ {2}[✘×] \[(?:fail|unexpected pass)\]: (.*)/;
const DIED = /^ {2}[✘×] (?:(\S+) exited with a non-zero exit code|No tests found in (\S+?),?(?: |$))/;
const CUT_SHORT = /^ {2}(?:[✘×] (?:\d+ tests? remaining in|Timed out|Exiting due to)|Exiting due to process\.exit\(\))/;
const TOTALS =
  /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|known failures?|uncaught exceptions?|hooks? failed)(?: \[.*\])?$/;
const MOST_FAILURES = 2000;

/** Mocha prints the same tick, so it takes ava's rule and its totals to make a report. */
export const ava: Format = {
  runner: "ava",
  cue: /^ {2}(?:[✔√✘×] |- \[|─$|Exiting due to)/,
  isLastResort: true,
  read: (ledger) => new AvaReader(ledger),
};

class AvaReader implements Reader {
  readonly #ledger: Ledger;
  #tally: Tally;
  /** A failure's line runs on into its message. Its title comes again, alone, below the rule. */
  #failures: string[] = [];
  #isBelowRule = false;
  #isCutShort = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#tally = ledger.tally();
  }

  line(text: string): boolean {
    this.#isCutShort ||= CUT_SHORT.test(text);
    if (text === "  ─") this.#isBelowRule = true;
    else if (this.#isBelowRule) this.#recap(text);
    else this.#progress(text);
    return this.#isBelowRule;
  }

  end(): void {
    if (this.#isCutShort || this.#failures.length > 0) this.#finish(false);
  }

  #progress(text: string): void {
    const [, tick, title] = TEST.exec(text) ?? [];
    const [failure, died] = [FAILED.exec(text)?.[1], DIED.exec(text)];
    if (title) this.#test(tick ? "passed" : "skipped", title);
    if (failure && this.#failures.length < MOST_FAILURES) this.#failures.push(clip(failure));
    if (died) this.#tally.silentFile("unloaded", died[1] ?? died[2]);
  }

  #recap(text: string): void {
    const title = text.slice(2);
    const index = title === "" ? -1 : this.#failures.findIndex((line) => `${line} `.startsWith(`${title} `));
    if (index !== -1) this.#test("failed", title);
    if (index !== -1) this.#failures.splice(index, 1);
    if (TOTALS.test(text)) this.#finish(!this.#isCutShort);
  }

  /** What comes before the title depends on which other files there are. */
  #test(status: TestStatus, title: string): void {
    this.#tally.test(status, title.split(" › ").slice(-1));
  }

  #finish(finished: boolean): void {
    for (const line of this.#failures.splice(0)) this.#test("failed", line);
    this.#ledger.enter(this.#tally, { finished });
    [this.#tally, this.#isBelowRule, this.#isCutShort] = [this.#ledger.tally(), false, false];
  }
}
