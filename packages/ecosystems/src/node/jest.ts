import { readCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";
import { withoutProjectLabel } from "./js-files.ts";

/**
 * jest lists passed tests only with `--verbose` or for a single file.
 * Any script may print `PASS x`, so it takes the totals to make a report.
 */
export const jest: Format = {
  runner: "jest",
  cue: /^(?: ?(?:PASS|FAIL) | {2}● |Summary of all failing tests$|Test Suites: |Tests: )/,
  read: (ledger) => new JestReader(ledger),
};

const FILE = /^ ?(PASS|FAIL) (.*\.\w+)(?: \([^()]*\))?$/;
const ENTRY = /^((?: {2}){1,32})(?:([✓√✕×]|○ skipped|✎ todo) )?(.*)/;
const TIME = / \(\d+(?:\.\d+)? ?m?s\)$/;
const HEADING = /^ {2}● (\S.*)/;
const TOTALS = /^Tests: +\d.* total$/;
const WORDS = { passed: ["passed"], failed: ["failed"], skipped: ["skipped", "todo"] };

class JestReader implements Reader {
  readonly #ledger: Ledger;
  #run: Run;
  #sawSuiteTotals = false;
  #exited = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#run = new Run(ledger);
  }

  line(text: string): boolean {
    if (text.startsWith("Test Suites: ")) this.#sawSuiteTotals = true;
    else if (text.startsWith("  ●  process.exit called with")) this.#exited = true;
    else if (this.#sawSuiteTotals && TOTALS.test(text)) this.#finish(text);
    else return this.#run.line(text);
    return false;
  }

  end(): void {
    if (this.#exited) this.#ledger.enter(this.#run.listed.add(this.#run.silent), { finished: false });
  }

  #finish(totals: string): void {
    const summary = readCounts(totals, WORDS);
    const { listed, recapped, silent } = this.#run;
    const tally = listed.accountsFor(summary) ? listed : recapped;
    this.#ledger.enter(tally.settle(summary).add(silent), { finished: true });
    this.#run = new Run(this.#ledger);
    this.#sawSuiteTotals = this.#exited = false;
  }
}

interface TestFile {
  path: string;
  failed: boolean;
  inTree: boolean;
  reported: boolean;
  lastHeading?: string;
}

/** Each file has a header, then perhaps a tree of its tests, then a heading for each failure. */
class Run {
  readonly listed: Tally;
  readonly recapped: Tally;
  readonly silent: Tally;
  #file: TestFile | undefined;
  readonly #suites: string[] = [];
  #repeating = false;

  constructor(ledger: Ledger) {
    this.listed = ledger.tally();
    this.recapped = ledger.tally();
    this.silent = ledger.tally();
  }

  line(text: string): boolean {
    this.#repeating ||= text === "Summary of all failing tests";
    const [, verdict, labelled] = FILE.exec(text) ?? [];
    if (labelled && !this.#repeating) {
      const path = clip(withoutProjectLabel(labelled));
      this.#file = { path, failed: verdict === "FAIL", inTree: true, reported: false };
      return true;
    }
    const file = this.#file;
    if (!file || this.#repeating) return false;

    const heading = HEADING.exec(text)?.[1];
    file.inTree &&= heading === undefined && text.startsWith("  ");
    if (file.inTree) this.#entry(text, file);
    else if (heading && file.failed) this.#failure(heading, file);
    return file.inTree || heading !== undefined || text === "" || text.startsWith("    ");
  }

  #entry(text: string, file: TestFile): void {
    const [, indent = "  ", mark, title = ""] = ENTRY.exec(text) ?? [];
    this.#suites.splice(indent.length / 2 - 1);
    if (mark) this.listed.test(statusOf(mark), [...this.#suites, withoutTime(title)], { file: file.path });
    else this.#suites.push(clip(title));
    file.reported = true;
  }

  #failure(heading: string, file: TestFile): void {
    // A test with several errors has a heading for each.
    if (heading === "Console" || heading === file.lastHeading) return;
    if (heading !== "Test suite failed to run") this.recapped.test("failed", heading.split(" › "), { file: file.path });
    // After a file's tests, the same heading stands for a failed `afterAll`.
    else if (!file.reported) this.silent.silentFile("unloaded", file.path);
    file.lastHeading = heading;
    file.reported = true;
  }
}

function statusOf(mark: string): TestStatus {
  if (mark.length > 1) return "skipped";
  return "✓√".includes(mark) ? "passed" : "failed";
}

/** Twice, because a fast test has no time, and its title may end like one. */
function withoutTime(title: string): string {
  return title.replace(TIME, "").replace(TIME, "");
}
