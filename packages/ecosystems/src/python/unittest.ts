import type { Counts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import { NameMap } from "../reports/names.ts";
import type { Format, Reader } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { fileOfModule, splitDotted } from "./names.ts";

/** Python's unittest, which names passed tests only with `-v`. */
export const unittest: Format = {
  runner: "unittest",
  cue: /^(?:test\w* \(\w|={70}$|Ran \d)/,
  read: (ledger) => new UnittestReader(ledger),
};

// Before Python 3.11, a test with a failed subtest leaves its line open, and the next test starts on it.
const STARTS = /(?:^| \.\.\. )(test\w*) \((\w+\.[\w.<>]+)\)(?= \.\.\. |$)/g;
const NOT_A_TEST = /^(?: {2}test\w*|(?:setUp|tearDown)(?:Class|Module)|[\w.]+(?= \(unittest\.loader\.)) \(/;
const SKIPPED = /(?:^| )skipped ['"]|expected failure$/;
const RULE = "=".repeat(70);
const HEADING = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.<>]*)\)/;
const RAN = /^Ran (\d{1,9}) tests? in \d+\.\d+s$/;
// Twisted's trial ends a red run as unittest does, and a green one with PASSED.
const VERDICT = /^(?:OK|PASSED|FAILED|NO TESTS RAN)(?: \((.*)\))?$/;

class UnittestReader implements Reader {
  readonly #ledger: Ledger;
  #run: Run;
  #ran: number | undefined;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#run = new Run(ledger);
  }

  line(text: string): boolean {
    const verdict = VERDICT.exec(text);
    if (verdict && this.#ran !== undefined) {
      this.#run.finish(this.#ran, verdict[1] ?? "");
      this.#run = new Run(this.#ledger);
    }
    const ran = RAN.exec(text)?.[1];
    if (text !== "") this.#ran = ran === undefined ? undefined : Number(ran);
    return this.#ran !== undefined || this.#run.line(text);
  }

  end(): void {
    if (this.#run.recognised) this.#ledger.enter(this.#run.drain(), { finished: false });
  }
}

class Run {
  recognised = false;
  readonly #ledger: Ledger;
  /** By dotted name, because each failed subtest has a heading of its own. */
  readonly #outcomes: NameMap<TestStatus>;
  readonly #unloaded: Tally;
  #current: string | undefined;
  #inRecap = false;
  #afterRule = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#outcomes = new NameMap(ledger.names);
    this.#unloaded = ledger.tally();
  }

  line(text: string): boolean {
    const [, name, scope = ""] = (this.#afterRule && HEADING.exec(text)) || [];
    this.#afterRule = text === RULE;
    if (name) this.#failure(name, scope);
    else if (!this.#inRecap) this.#progress(text);
    return this.recognised || this.#afterRule;
  }

  drain(): Tally {
    const tally = this.#ledger.tally().add(this.#unloaded);
    for (const [dotted, status] of this.#outcomes.drain()) {
      const split = dotted.lastIndexOf(".");
      const { file, classes } = splitDotted(dotted.slice(0, split));
      tally.test(status, [...classes, dotted.slice(split + 1)], { file });
    }
    return tally;
  }

  finish(ran: number, remarks: string): void {
    const tally = this.drain();
    const tests = Math.max(0, ran - tally.silentFiles.length);
    // The remarks count skipped classes and subtests as well, so a full list is the better witness.
    const complete = tally.ran + tally.counts.skipped === tests;
    this.#ledger.enter(complete ? tally : tally.settle(summary(tests, tally.counts.failed, remarks)), {
      finished: true,
    });
  }

  /** A test's line stays open while it runs: its docstring and all that it prints come before its outcome. */
  #progress(text: string): void {
    if (NOT_A_TEST.test(text)) {
      if (!text.startsWith(" ")) this.#current = undefined;
      return;
    }
    for (const [, name = "", scope = ""] of text.startsWith("test") ? text.matchAll(STARTS) : []) {
      this.recognised = true;
      this.#current = dottedName(name, scope);
      // It stays so if its subtests were skipped, which leaves it with no outcome at all.
      this.#outcomes.set(this.#current, "skipped");
    }
    if (this.#current === undefined) return;
    if (text.endsWith("ok")) this.#outcomes.set(this.#current, "passed");
    else if (text.endsWith("unexpected success")) this.#outcomes.set(this.#current, "failed");
    else if (SKIPPED.test(text)) this.#outcomes.set(this.#current, "skipped");
  }

  #failure(name: string, scope: string): void {
    this.recognised = this.#inRecap = true;
    if (scope.startsWith("unittest.loader._FailedTest")) this.#unloaded.silentFile("unloaded", fileOfModule(name));
    else if (!NOT_A_TEST.test(`${name} (`)) this.#outcomes.set(dottedName(name, scope), "failed");
  }
}

/** Python 3.11 ends the scope with the test's own name; older versions stop at its class. */
function dottedName(name: string, scope: string): string {
  return scope.endsWith(`.${name}`) ? scope : `${scope}.${name}`;
}

function summary(tests: number, failed: number, remarks: string): Counts {
  let skipped = 0;
  for (const [, count] of remarks.matchAll(/(?:skipped|expected failures)=(\d{1,9})/g)) {
    skipped += Number(count);
  }
  return { passed: Math.max(0, tests - failed - skipped), failed, skipped };
}
