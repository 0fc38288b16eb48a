import { addCounts, noCounts, readCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader, Stream } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { withoutProjectLabel } from "./js-files.ts";

/** vitest names passed tests only with `--reporter=verbose`. */
export const vitest: Format = {
  runner: "vitest",
  cue: /^(?: RUN {2}v\d| +Tests {2}\w|⎯+ Failed | FAIL |No test files found)/,
  read: (ledger) => new VitestReader(ledger),
};

const HEADER = /^ RUN {2}v(\d+)\.\d+\.\d+/;
const TOTALS = /^ +Tests {2}(?:no tests|\d+ [a-z].* \(\d+\))$/;
const LISTED = /^ ([✓×↓□]) (.*)/;
const SECTION = /^⎯+ Failed (Suites|Tests) \d+ ⎯+$/;
const LAST_ERROR = /^⎯+\[(\d+)\/\1\]⎯$/;
const REMARK = / (?:\((?:retry|repeat) x\d+\)|\d+ MB heap used)/g;
const TIME = / \d+ms$/;
// `1 expected fail` counts as passed, because the list ticks it like any other test.
const WORDS = { passed: ["passed", "expected"], failed: ["failed"], skipped: ["skipped", "todo"] };

/** Totals go to stdout and failures to stderr, in no certain order, so all invocations are settled at the end. */
class VitestReader implements Reader {
  readonly #ledger: Ledger;
  readonly #listed: Tally;
  readonly #recapped: Tally;
  readonly #silent: Tally;
  readonly #summary = noCounts();
  #recognised = false;
  #unfinished = 0;
  #timesEveryTest = true;
  #section: string | undefined;
  #lastFailure = "";

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#listed = ledger.tally();
    this.#recapped = ledger.tally();
    this.#silent = ledger.tally();
  }

  line(text: string, stream: Stream): boolean {
    if (text.startsWith("⎯")) this.#rule(text);
    else if (text.startsWith(" FAIL ")) this.#failure(text.slice(" FAIL ".length));
    else if (text.startsWith("No test files found")) this.#unfinished--;
    else if (text.startsWith(" ")) this.#progress(text);
    return stream === "stdout" ? this.#unfinished > 0 : this.#section !== undefined;
  }

  end(): void {
    if (!this.#recognised) return;
    const tally = this.#listed.accountsFor(this.#summary) ? this.#listed : this.#recapped;
    this.#ledger.enter(tally.settle(this.#summary).add(this.#silent), { finished: this.#unfinished <= 0 });
  }

  #progress(text: string): void {
    const major = HEADER.exec(text)?.[1];
    const [, mark, listed] = LISTED.exec(text) ?? [];
    if (major) {
      this.#recognised = true;
      this.#unfinished++;
      this.#timesEveryTest = Number(major) >= 3;
    } else if (TOTALS.test(text)) {
      this.#recognised = true;
      this.#unfinished--;
      addCounts(this.#summary, readCounts(text, WORDS));
    } else if (listed) {
      const status = mark === "✓" ? "passed" : mark === "×" ? "failed" : "skipped";
      const name = listed.replace(REMARK, "");
      this.#test(this.#listed, status, status === "skipped" ? name : name.replace(TIME, ""));
    }
  }

  #rule(text: string): void {
    this.#section = LAST_ERROR.test(text) ? undefined : (SECTION.exec(text)?.[1] ?? this.#section);
    if (this.#section === undefined) this.#lastFailure = "";
  }

  #failure(text: string): void {
    // A test with several errors has a heading for each.
    if (text === this.#lastFailure) return;
    this.#lastFailure = text;
    if (this.#section === "Tests") this.#test(this.#recapped, "failed", text);
    // A whole file is written `a.test.js [ a.test.js ]`. The other failed suites are hooks.
    else if (this.#section && text.endsWith(" ]") && !text.includes(" > ")) {
      this.#silent.silentFile("unloaded", text.slice(text.lastIndexOf(" [ ") + 3, -2));
    }
  }

  #test(tally: Tally, status: TestStatus, name: string): void {
    // Where only slow tests are timed, a title that ends like a time must lose that ending either way.
    const [labelled = "", ...path] = (this.#timesEveryTest ? name : name.replace(TIME, "")).split(" > ");
    if (path.length > 0) tally.test(status, path, { file: withoutProjectLabel(labelled).replace(/:\d+:\d+$/, "") });
  }
}
