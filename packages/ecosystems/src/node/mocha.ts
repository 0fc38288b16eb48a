import { type Counts, noCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader, Stream } from "../reports/reader.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";
import { MochaOutline, NOT_A_TEST } from "./mocha-outline.ts";

/** mocha has no header, and its ticks could be anyone's: only the epilogue, `3 passing (9ms)`, makes a report. */
export const mocha: Format = {
  runner: "mocha",
  isLastResort: true,
  cue: /^(?:$| {2}| Exception during run:)/,
  read: (ledger) => new MochaReader(ledger),
};

const PASSING = /^ {2}(\d{1,9}) passing \(\d+(?:ms|[smh])\)$/;
const OTHER_TOTAL = /^ {2}(\d{1,9}) (pending|failing)$/;
const FRAME = /^ {4,6}at /;
const LOADER_FRAME = /\/mocha\/lib\/(?:cli\/run|nodejs\/esm-utils)/;

class MochaReader implements Reader {
  readonly #ledger: Ledger;
  #outline: MochaOutline;
  #epilogue: Epilogue | undefined;
  #sawEpilogue = false;
  #sawLoaderStack = false;
  #sawException = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#outline = new MochaOutline(ledger.tally());
  }

  line(text: string, stream: Stream): boolean {
    if (stream === "stdout" && this.#epilogue) {
      if (this.#epilogue.line(text)) return true;
      this.#finish();
    }
    if (text.startsWith(" Exception during run:")) this.#sawException = true;
    else if (FRAME.test(text)) this.#sawLoaderStack ||= LOADER_FRAME.test(text);
    else if (stream === "stdout") {
      const passing = PASSING.exec(text)?.[1];
      if (passing) this.#epilogue = new Epilogue(Number(passing), this.#ledger.tally());
      else this.#outline.line(text);
      return passing !== undefined;
    }
    return false;
  }

  end(): void {
    this.#finish();
    // Older versions die with a bare stack, but a warning logged while the specs load has the same one.
    if (this.#sawException || (this.#sawLoaderStack && !this.#sawEpilogue)) this.#ledger.enterSilentFile("unloaded");
  }

  #finish(): void {
    if (!this.#epilogue) return;
    const { summary, failures } = this.#epilogue.close();
    const listed = this.#outline.tally;
    const tally = listed.accountsFor(summary) ? listed : failures;
    this.#ledger.enter(tally.settle(summary), { finished: true });
    this.#outline = new MochaOutline(this.#ledger.tally());
    this.#epilogue = undefined;
    this.#sawEpilogue = true;
  }
}

/** The totals, and the numbered failures below them. Most of mocha's reporters end this way. */
class Epilogue {
  readonly #summary = noCounts();
  readonly #failures: Tally;
  #expected = 0;
  #seen = 0;
  #heading: string[] = [];
  #blanks = 0;

  constructor(passed: number, failures: Tally) {
    this.#summary.passed = passed;
    this.#failures = failures;
  }

  /** False once the epilogue is over. */
  line(text: string): boolean {
    const [, count, label] = this.#seen === 0 ? (OTHER_TOTAL.exec(text) ?? []) : [];
    if (label === "pending") this.#summary.skipped = Number(count);
    if (label === "failing") this.#summary.failed = this.#expected = Number(count);
    if (label) return true;

    // Each further part of a failure's name is indented two more, starting at seven.
    if (this.#heading.length > 0 && this.#heading.length < 32 && text.search(/\S/) === 5 + 2 * this.#heading.length) {
      this.#heading.push(clip(text.trim()));
      return true;
    }
    this.#recordHeading();
    const number = `  ${this.#seen + 1}) `;
    if (this.#seen < this.#expected && text.startsWith(number)) {
      this.#seen++;
      this.#heading = [clip(text.slice(number.length))];
    }
    this.#blanks = text === "" ? this.#blanks + 1 : 0;
    return this.#seen < this.#expected || (this.#seen > 0 && this.#blanks < 3 && !FRAME.test(text));
  }

  close(): { summary: Counts; failures: Tally } {
    this.#recordHeading();
    return { summary: this.#summary, failures: this.#failures };
  }

  #recordHeading(): void {
    const title = this.#heading.pop()?.replace(/:$/, "");
    if (title === undefined) return;
    if (NOT_A_TEST.test(title)) this.#summary.failed--;
    else this.#failures.test("failed", [...this.#heading, title]);
    this.#heading = [];
  }
}
