import { type Counts, readCounts } from "../reports/counts.ts";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader, Stream } from "../reports/reader.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";

/** cargo test, which names passed tests unless it is given `-q`. */
export const cargo: Format = {
  runner: "cargo",
  cue: /^(?:running \d|test result: | +(?:Running|Doc-tests|Checking|Finished|= help:) |error: could not compile )/,
  read: (ledger) => new CargoReader(ledger),
};

const MAX_OPEN_BINARIES = 8;
const LAUNCH = /^(?: {5}Running .*\)| {3}Doc-tests \S+)$/;
const TEST_BUILD_FAILURE = /^error: could not compile `[^`]+` \((?:test "[^"]+"|lib test|bin "[^"]+" test)\)/;
const LINTING = /^ {4}Checking |^ += help: .*rust-clippy/;
const START = /^running \d+ tests?$/;
const RESULT = /^test result: (?:ok|FAILED)\. \d+ passed; /;
const OUTCOME = /^(?:ok|FAILED|ignored)(?=$|, | <| \()/;
const MODE = / - (?:should panic|compile fail|compile)$/;
const DOC_TEST = /^(\S+) - (.*)\(line \d+\)$/;
const WORDS = { passed: ["passed"], failed: ["failed"], skipped: ["ignored"] };

class CargoReader implements Reader {
  readonly #ledger: Ledger;
  /** When one binary starts before another has ended, the first was cut short or ran the second. Only its result tells. */
  readonly #open: Binary[] = [];
  /** Any script may print `running 3 tests`. */
  #recognised = false;
  /** `cargo check` and clippy compile the tests too, but will not run them once they are fixed. */
  #linting = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  line(text: string, stream: Stream): boolean {
    this.#linting = LINTING.test(text) || (this.#linting && !text.startsWith("    Finished "));
    if (TEST_BUILD_FAILURE.test(text) && !this.#linting) this.#ledger.enterSilentFile("unloaded");
    this.#recognised ||= LAUNCH.test(text);
    if (stream !== "stdout") return false;

    if (START.test(text)) this.#start();
    else if (RESULT.test(text)) this.#finish(readCounts(text, WORDS));
    else this.#open.at(-1)?.line(text);
    return this.#open.length > 0;
  }

  end(): void {
    for (const binary of this.#open.splice(0)) this.#abandon(binary);
  }

  #start(): void {
    this.#open.push(new Binary(this.#ledger));
    for (const binary of this.#open.splice(0, this.#open.length - MAX_OPEN_BINARIES)) this.#abandon(binary);
  }

  #finish(summary: Counts): void {
    this.#recognised = true;
    const { listed, recapped } = this.#open.pop() ?? new Binary(this.#ledger);
    if (this.#open.at(-1)?.isQuoting) return;
    this.#ledger.enter((listed.accountsFor(summary) ? listed : recapped).settle(summary), { finished: true });
  }

  #abandon(binary: Binary): void {
    if (this.#recognised) this.#ledger.enter(binary.listed, { finished: false });
  }
}

/** One test binary: a line for each test, then what the failed ones printed, then their names again. */
class Binary {
  readonly listed: Tally;
  recapped: Tally;
  isQuoting = false;
  readonly #ledger: Ledger;
  /** On one thread with `--nocapture`, a test's output comes between its name and its outcome. */
  #awaited: string | undefined;
  #inRecap = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.listed = ledger.tally();
    this.recapped = ledger.tally();
  }

  line(text: string): void {
    if (text === "failures:" || text === "successes:") {
      this.isQuoting = true;
      this.#inRecap = text === "failures:";
      this.recapped = this.#ledger.tally();
    } else if (!this.isQuoting) this.#progress(text);
    else if (text.startsWith("---- ")) this.#inRecap = false;
    else if (this.#inRecap && text.startsWith("    ")) record(this.recapped, "failed", text.trimStart());
  }

  #progress(text: string): void {
    const dots = this.#awaited === undefined && text.startsWith("test ") ? text.indexOf(" ... ") : -1;
    if (dots >= 0) this.#awaited = text.slice("test ".length, dots);
    const outcome = OUTCOME.exec(dots >= 0 ? text.slice(dots + " ... ".length) : text)?.[0];
    if (outcome === undefined || this.#awaited === undefined) return;
    record(this.listed, outcome === "ok" ? "passed" : outcome === "FAILED" ? "failed" : "skipped", this.#awaited);
    this.#awaited = undefined;
  }
}

/** `tests::adds - should panic`, or for a doc-test `src/lib.rs - math::add (line 12)`. */
function record(tally: Tally, status: TestStatus, label: string): void {
  const name = label.replace(MODE, "");
  const [, file, item = ""] = DOC_TEST.exec(name) ?? [];
  const path = file ? ["doc-test", ...item.trim().split("::").filter(Boolean)] : name.split("::");
  tally.test(status, path, { file });
}
