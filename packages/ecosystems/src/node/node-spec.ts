import { type Counts, noCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";
import { namesScript, namesTestFile } from "./js-files.ts";

/** node:test's spec reporter. Its TAP is read by `tap`. */
export const nodeSpec: Format = {
  runner: "node:test",
  cue: /^(?: *[▶✔✖﹣⚠] |ℹ tests \d)/,
  read: (ledger) => new NodeSpecReader(ledger),
};

const ENTRY = /^((?: {2}){0,32})([▶✔✖﹣⚠]) (.*)/;
const TIMED = /^(.*) \(\d+(?:\.\d+)?ms\)( # .*)?$/;
// Many tools print a tick and a time, but they do not measure it to the nanosecond.
const SIGNATURE = /\.\d{5,6}ms\)/;
const TOTAL = /^ℹ (tests|pass|fail|cancelled|skipped|todo|duration_ms) (\d{1,9})(?:\.\d+)?$/;
const TOTAL_STATUS: Record<string, TestStatus> = {
  pass: "passed",
  fail: "failed",
  cancelled: "failed",
  skipped: "skipped",
  todo: "skipped",
};
const RECAP = /^(?:$| |test at |[✖⚠] )/;

class NodeSpecReader implements Reader {
  readonly #ledger: Ledger;
  #run: Run;
  #after: "summary" | "recap" | undefined;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#run = new Run(ledger);
  }

  line(text: string): boolean {
    if (this.#after === "summary" && text === "✖ failing tests:") this.#after = "recap";
    if (this.#after === "recap" && RECAP.test(text)) return true;
    // A coverage table may stand between the summary and the recap.
    if (this.#after === "summary" && (text === "" || (text.startsWith("ℹ ") && !TOTAL.test(text)))) return true;
    this.#after = undefined;

    const [, total, count] = TOTAL.exec(text) ?? [];
    if (total === "duration_ms" && this.#run.summary) {
      this.#run.finish(this.#run.summary);
      this.#run = new Run(this.#ledger);
      this.#after = "summary";
      return true;
    }
    if (total) this.#run.total(total, Number(count));
    else this.#run.entry(text);
    return this.#run.recognised;
  }

  end(): void {
    if (this.#run.recognised) this.#ledger.enter(this.#run.leaves, { finished: false });
  }
}

class Run {
  recognised = false;
  summary: Counts | undefined;
  readonly leaves: Tally;
  /** Suites, and tests that have subtests: the reporter draws them alike. */
  readonly #parents: Tally;
  readonly #ledger: Ledger;
  readonly #open: { name: string; hasResults: boolean }[] = [];
  readonly #files = noCounts();
  #abandonedSuite = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.leaves = ledger.tally();
    this.#parents = ledger.tally();
  }

  total(label: string, count: number): void {
    if (label === "tests") {
      this.recognised = true;
      this.summary = noCounts();
    }
    const status = TOTAL_STATUS[label];
    if (status && this.summary) this.summary[status] += count;
  }

  entry(text: string): void {
    const [, indent = "", mark, rest = ""] = ENTRY.exec(text) ?? [];
    const depth = indent.length / 2;
    // Whatever is indented further than the open suites explain is an error message or a test's own output.
    if (!mark || depth > this.#open.length) return;
    const [, timedName, directive] = TIMED.exec(rest) ?? [];
    // Only a test that never started has no time, and only a failed or skipped one can have never started.
    if (timedName === undefined && mark === "✔") return;
    this.recognised ||= SIGNATURE.test(rest);

    const name = clip(timedName ?? rest);
    if (mark === "▶" && timedName === undefined) {
      this.#openSuite(name, depth);
      return;
    }
    if (timedName === undefined && depth === 0) return;
    const status = directive || mark === "﹣" || mark === "⚠" ? "skipped" : mark === "✖" ? "failed" : "passed";
    this.#result(status, name, depth);
  }

  finish(summary: Counts): void {
    summary.passed = Math.max(0, summary.passed - this.#files.passed);
    summary.failed = Math.max(0, summary.failed - this.#files.failed);
    // Only the totals tell whether the parents were tests. Where some were and some were not, the counts must do.
    if (this.leaves.ran + this.#parents.ran === summary.passed + summary.failed) this.leaves.add(this.#parents);
    // A file that exits halfway leaves a suite open. So can an arrow that a test printed, but then the list is off too.
    const leftOpen = this.#abandonedSuite || this.#open.some((suite) => suite.hasResults);
    const cutShort = leftOpen && this.leaves.accountsFor(summary);
    this.#ledger.enter(this.leaves.settle(summary), { finished: !cutShort });
  }

  #openSuite(name: string, depth: number): void {
    const replaced = this.#open.splice(depth, Infinity, { name, hasResults: false });
    this.#abandonedSuite ||= replaced.some((suite) => suite.hasResults);
  }

  #result(status: TestStatus, name: string, depth: number): void {
    const suites = this.#open.slice(0, depth);
    for (const suite of suites) suite.hasResults = true;
    const path = [...suites.map((suite) => suite.name), name];
    const isFile = namesTestFile(name, this.#ledger.names) || (status === "failed" && namesScript(name));

    if (this.#open[depth]?.name === name) {
      this.#open.length = depth;
      this.#parents.test(status, path);
    } else if (depth === 0 && isFile && status !== "skipped") {
      this.#files[status]++;
      this.leaves.silentFile(status === "failed" ? "unloaded" : "empty", name);
    } else this.leaves.test(status, path);
  }
}
