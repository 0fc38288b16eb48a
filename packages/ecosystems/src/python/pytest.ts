import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader, Stream } from "../reports/reader.ts";
import { DOTS, PytestSession } from "./pytest-session.ts";

/** pytest names passed tests with `-v` or `-rA`. With `-q` it has no header, and with `-qq` no totals either. */
export const pytest: Format = {
  runner: "pytest",
  cue: /^(?:=+ \w|_+ ERROR collecting |!+ _pytest|[.FEsxXu]+ +\[|\d+ (?:passed|failed|errors?)\b|ImportError while loading conftest)/,
  read: (ledger) => new PytestReader(ledger),
};

const HEADER = /^=+ test session starts =+$/;
const QUIET_START = /^(?:_+ ERROR collecting |=+ short test summary info =+$)/;
const TOTALS = /^(=+ )?((?:\d|no tests ).*) in \d+\.\d\d(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/;
const EXIT = /^!+ _pytest\.outcomes\.Exit\b/;

/** Finds where each session starts and ends. */
class PytestReader implements Reader {
  readonly #ledger: Ledger;
  #session: PytestSession | undefined;
  /** Sessions that a test started, and whose output it showed. */
  #nested = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  line(text: string, stream: Stream): boolean {
    // A conftest holds no tests, so it is not the file that must later pass one.
    if (text.startsWith("ImportError while loading conftest") && !this.#session)
      this.#ledger.enterSilentFile("unloaded");
    if (stream !== "stdout") return false;
    // Under `-qq` nothing marks the end of a session but the start of the next.
    if (this.#session?.mayBeOver && (HEADER.test(text) || DOTS.test(text))) this.end();

    const [, bars, totals] = TOTALS.exec(text) ?? [];
    if (HEADER.test(text)) this.#start();
    else if (this.#nested > 0) this.#nested -= bars ? 1 : 0;
    else if (totals && this.#endsSession(totals, bars !== undefined)) this.#finish(totals);
    else if (EXIT.test(text)) this.#ledger.enter(this.#ledger.tally(), { finished: false });
    else {
      if (DOTS.test(text) || QUIET_START.test(text)) this.#session ??= new PytestSession(this.#ledger, { quiet: true });
      return this.#session?.line(text) ?? false;
    }
    return this.#session !== undefined;
  }

  end(): void {
    this.#session?.close();
    this.#session = undefined;
  }

  #start(): void {
    if (this.#session) this.#nested++;
    else this.#session = new PytestSession(this.#ledger, { quiet: false });
  }

  #endsSession(totals: string, barred: boolean): boolean {
    return this.#session ? barred || this.#session.quiet : /^\d+ (?:passed|failed)\b/.test(totals);
  }

  #finish(totals: string): void {
    (this.#session ?? new PytestSession(this.#ledger, { quiet: true })).close(totals);
    this.#session = undefined;
  }
}
