import { type Counts, noCounts, readCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import { NameMap } from "../reports/names.ts";
import type { TestStatus } from "../reports/report.ts";

/** A line of `-q` progress. */
export const DOTS = /^([.FEsxXu]+) +\[ *(\d+)%\]$/;

const SECTION = /^=+ (.*) =+$/;
const ID = /^[^:]+\.\w+::[^\s[]+(?:\[.*?\](?= |$))?/;
const OUTCOME = /(?:^| )(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)(?: \(| *\[[ \d/%]+\]$| *$)/;
// The short summary, and xdist's progress, put the outcome first.
const OUTCOME_FIRST = /^(?:\[gw\d+\] (?:\[[ \d/%]+\] )?)?(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS) (.*)/;
const SUBTEST_FAILURE = /^SUBFAIL.*[)\]] (\S[^:)\]]*::.*)/;
const COLLECTION_ERROR = /^_+ ERROR collecting (.*) _+$/;
const TEARDOWN_ERROR = /^_+ ERROR at teardown of /;
// A test that was expected to fail need not pass again, so an unexpected pass is as good as skipped.
const WORDS = { passed: ["passed"], failed: ["failed", "error", "errors"], skipped: ["skipped", "xfailed", "xpassed"] };

/** One session: progress, then sections of details, which quote whatever the tests printed, then a short summary. */
export class PytestSession {
  readonly quiet: boolean;
  readonly #ledger: Ledger;
  readonly #outcomes: NameMap<TestStatus>;
  readonly #uncollected: Record<"details" | "summary", NameMap<true>>;
  readonly #dots = noCounts();
  #part: "progress" | "details" | "summary" | "other" = "progress";
  #reachedLastTest = false;
  #current: string | undefined;
  /** Failures that the totals count on top of the test itself: those of its teardown and its subtests. */
  #extraFailures = 0;

  constructor(ledger: Ledger, { quiet }: { quiet: boolean }) {
    this.quiet = quiet;
    this.#ledger = ledger;
    this.#outcomes = new NameMap(ledger.names);
    this.#uncollected = { details: new NameMap(ledger.names), summary: new NameMap(ledger.names) };
  }

  get mayBeOver(): boolean {
    return this.quiet && this.#reachedLastTest && this.#part !== "details";
  }

  /** Returns whether the line is surely the session's own. */
  line(text: string): boolean {
    const section = SECTION.exec(text)?.[1];
    const uncollected = COLLECTION_ERROR.exec(text)?.[1];
    if (section) this.#enter(section);
    else if (uncollected) this.#uncollected.details.set(uncollected, true);
    else if (this.#part === "progress") this.#progress(text);
    else if (this.#part === "summary") this.#summary(text);
    else if (TEARDOWN_ERROR.test(text)) this.#extraFailures++;
    return !this.mayBeOver || (this.#part === "summary" && (section !== undefined || /^[A-Z]{5}/.test(text)));
  }

  close(totals?: string): void {
    const tally = this.#ledger.tally();
    for (const [id, status] of this.#outcomes.drain()) {
      const { file, path, title } = parseId(id);
      tally.test(status, path, { file, title });
    }
    // Either list may be switched off, and they spell a path from different folders.
    const [inSummary, inDetails] = [this.#uncollected.summary.drain(), this.#uncollected.details.drain()];
    const uncollected = inSummary.length > 0 ? inSummary : inDetails;
    for (const [path] of uncollected) tally.silentFile("unloaded", /(?<!conftest)\.py$/.test(path) ? path : undefined);

    if (totals !== undefined) tally.settle(this.#testsIn(readCounts(totals, WORDS), tally.counts, uncollected.length));
    else if (this.#reachedLastTest) tally.settle(this.#testsIn(this.#dots, tally.counts, 0));
    else tally.named &&= tally.ran > 0;
    this.#ledger.enter(tally, { finished: totals !== undefined || this.#reachedLastTest });
  }

  /** pytest totals its reports, of which a test may have several and an uncollected file has one. */
  #testsIn(reports: Counts, named: Counts, uncollected: number): Counts {
    const failures = Math.max(0, reports.failed - uncollected - this.#extraFailures);
    const failed = reports.failed === 0 ? 0 : Math.max(failures, named.failed);
    return { passed: Math.max(0, reports.passed + failures - failed), failed, skipped: reports.skipped };
  }

  #enter(section: string): void {
    if (section === "short test summary info") this.#part = "summary";
    else if (/^(?:ERRORS|X?FAILURES|X?PASSES)$/.test(section)) this.#part = "details";
    // Any other bar may be one that a test printed.
    else if (section === "warnings summary") this.#part = "other";
  }

  #progress(text: string): void {
    const [, dots, percent] = (this.quiet && DOTS.exec(text)) || [];
    if (dots) {
      for (const dot of dots) this.#dots[dot === "." ? "passed" : "FEu".includes(dot) ? "failed" : "skipped"]++;
      this.#reachedLastTest = percent === "100";
    } else if (text.startsWith("[gw")) this.#summary(text);
    else {
      // Under `-s`, or with live logs, the outcome comes on a later line than the test's id.
      const id = ID.exec(text)?.[0];
      this.#current = id ?? this.#current;
      const outcome = OUTCOME.exec(text.slice(id?.length))?.[1];
      if (outcome && this.#current) this.#outcomes.set(this.#current, statusOf(outcome));
    }
  }

  #summary(text: string): void {
    const failedSubtest = SUBTEST_FAILURE.exec(text)?.[1];
    if (failedSubtest) this.#extraFailures++;
    const [, outcome, subject = ""] = OUTCOME_FIRST.exec(failedSubtest ? `FAILED ${failedSubtest}` : text) ?? [];
    const id = ID.exec(subject)?.[0];
    if (outcome && id) this.#outcomes.set(id, statusOf(outcome));
    else if (outcome === "ERROR") this.#uncollected.summary.set(subject.split(" - ", 1).join(""), true);
  }
}

function statusOf(outcome: string): TestStatus {
  if (outcome === "PASSED") return "passed";
  return outcome === "FAILED" || outcome === "ERROR" ? "failed" : "skipped";
}

/** `tests/test_math.py::TestMath::test_parses[a::b]` */
function parseId(id: string): { file: string; path: string[]; title: string } {
  const start = id.indexOf("::");
  const bracket = id.indexOf("[", start);
  const classes = id.slice(start + 2, bracket < 0 ? undefined : bracket).split("::");
  const title = classes.pop() ?? "";
  return { file: id.slice(0, start), path: [...classes, bracket < 0 ? title : title + id.slice(bracket)], title };
}
