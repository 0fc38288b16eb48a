import { noCounts } from "./counts.ts";
import type { NameStore } from "./names.ts";
import type { Report, SilentFile } from "./report.ts";
import { addTo, Tally } from "./tally.ts";

/** Sums the invocations of one kind of runner. */
export class Ledger {
  readonly names: NameStore;
  readonly #runner: string;
  #report: Report | undefined;

  constructor(runner: string, names: NameStore) {
    this.#runner = runner;
    this.names = names;
  }

  /** Undefined until an invocation has been entered. */
  get report(): Report | undefined {
    return this.#report;
  }

  /** A tally counts for nothing until it is entered, so a reader may start one on a guess and drop it. */
  tally(): Tally {
    return new Tally(this.names);
  }

  enter(tally: Tally, { finished }: { finished: boolean }): void {
    this.#report ??= { runner: this.#runner, tests: [], named: true, counts: noCounts(), silentFiles: [], finished };
    addTo(this.#report, tally);
    this.#report.finished &&= finished;
  }

  /** For a runner that names a file outside of any invocation's results. */
  enterSilentFile(status: SilentFile["status"], file?: string): void {
    const tally = this.tally();
    tally.silentFile(status, file);
    this.enter(tally, { finished: true });
  }
}
