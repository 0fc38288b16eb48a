import type { Ledger } from "../reports/ledger.ts";
import { NameMap } from "../reports/names.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";

// These two are not anchored: they follow on the same line when a test prints without a newline.
const RUN = /=== RUN {3}(\S+)$/;
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \(\d+\.\d+s\)$/;

/** The output of one package's test binary. */
export class GoPackage {
  verbose = false;
  readonly #ledger: Ledger;
  readonly #running: NameMap<true>;
  readonly #tally: Tally;
  /** Without `-v` a green run has no tests to count, so a red one must not count its failures either. */
  readonly #uncounted: Tally;
  #sawBareVerdict = false;

  static startsWith(text: string): boolean {
    return RUN.test(text) || RESULT.exec(text)?.[1] === "FAIL";
  }

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#running = new NameMap(ledger.names);
    this.#tally = ledger.tally();
    this.#uncounted = ledger.tally();
  }

  /** Returns whether the line is surely the package's own. */
  line(text: string): boolean {
    const started = RUN.exec(text)?.[1];
    const [, outcome, name] = RESULT.exec(text) ?? [];
    if (started) {
      this.verbose = true;
      this.#running.set(started, true);
    } else if (name && this.verbose) {
      // A result for a test that is not running was printed or quoted by another.
      if (this.#running.delete(name) || this.#running.overflowed) this.#record(this.#tally, statusOf(outcome), name);
    } else if (name && outcome === "FAIL") {
      // Only subtests are indented; anything else that is has been quoted.
      if (name.includes("/") || !text.startsWith(" ")) this.#record(this.#uncounted, "failed", name);
    } else if (text === "PASS" || text === "FAIL") this.#sawBareVerdict = true;
    return !this.#sawBareVerdict || this.#running.size > 0;
  }

  /** `go test` follows each package with a line of its own. A binary that is run by hand has only its bare verdict. */
  close({ byGoTest }: { byGoTest: boolean }): void {
    const finished = this.#running.drain().length === 0 && (byGoTest || this.#sawBareVerdict);
    if (this.verbose) this.#ledger.enter(this.#tally, { finished });
    else if (byGoTest) this.#ledger.enter(this.#uncounted.withoutCounts(), { finished });
  }

  /** A subtest is named at run time, like a parameter, so the title is the function's. */
  #record(tally: Tally, status: TestStatus, name: string): void {
    const path = this.#ledger.names.relative(name).split("/");
    tally.test(status, path, { title: path[0] });
  }
}

function statusOf(outcome: string | undefined): TestStatus {
  if (outcome === "SKIP") return "skipped";
  return outcome === "PASS" ? "passed" : "failed";
}
