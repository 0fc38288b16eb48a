import type { Report, SilentFile, TestResult, TestStatus } from "./report.ts";
import { clip, relativeTo } from "./text.ts";

const MAX_NAMES = 100_000;

export type Counts = Report["counts"];

export function noCounts(): Counts {
  return { passed: 0, failed: 0, skipped: 0 };
}

/** Makes names fit to keep, and rations them among all the readers of one check. */
export class NameStore {
  readonly relative: (text: string) => string;
  #left = MAX_NAMES;

  constructor(root: string) {
    this.relative = relativeTo(root);
  }

  /** Takes the room for one more entry, if there is any. */
  reserve(): boolean {
    return this.#left-- > 0;
  }

  keep(text: string): string {
    return clip(this.relative(text));
  }
}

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
}

/** What a reader has seen of one invocation. */
export class Tally {
  tests: TestResult[] = [];
  named = true;
  counts = noCounts();
  readonly silentFiles: SilentFile[] = [];
  readonly #names: NameStore;

  constructor(names: NameStore) {
    this.#names = names;
  }

  get ran(): number {
    return this.counts.passed + this.counts.failed;
  }

  /** `path` is the enclosing suites, then the test. `title` is needed only where it is not the last of those. */
  test(status: TestStatus, path: readonly string[], where: { file?: string; title?: string } = {}): void {
    this.counts[status]++;
    if (!this.#names.reserve()) {
      this.named = false;
      return;
    }
    this.tests.push({
      name: this.#names.keep(path.join(" > ")),
      title: this.#names.keep(where.title ?? path.at(-1) ?? ""),
      ...this.#located(where.file),
      status,
    });
  }

  silentFile(status: SilentFile["status"], file?: string): void {
    if (this.#names.reserve()) this.silentFiles.push({ ...this.#located(file), status });
  }

  add(other: Tally): this {
    addTo(this, other);
    return this;
  }

  agreesWith(summary: Counts): boolean {
    return this.counts.passed === summary.passed && this.counts.failed === summary.failed;
  }

  /**
   * Lets the runner's own totals settle the counts. A list that does not add up to them has gaps, or holds lines that
   * a test printed, so its names cannot be called; only the failures stay, as feedback.
   */
  settle(summary: Counts): this {
    this.named &&= this.agreesWith(summary);
    const trusted = { passed: this.named, failed: summary.failed > 0, skipped: this.counts.skipped <= summary.skipped };
    this.tests = this.tests.filter((test) => trusted[test.status]);
    this.counts = { ...summary };
    return this;
  }

  #located(file: string | undefined): { file?: string } {
    return file ? { file: this.#names.keep(file) } : {};
  }
}

function addTo(total: Pick<Report, "tests" | "named" | "counts" | "silentFiles">, part: Tally): void {
  for (const test of part.tests) total.tests.push(test);
  for (const file of part.silentFiles) total.silentFiles.push(file);
  total.counts.passed += part.counts.passed;
  total.counts.failed += part.counts.failed;
  total.counts.skipped += part.counts.skipped;
  total.named &&= part.named;
}
