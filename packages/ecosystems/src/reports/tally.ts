import { addCounts, type Counts, noCounts } from "./counts.ts";
import type { NameStore } from "./names.ts";
import type { Report, SilentFile, TestResult, TestStatus } from "./report.ts";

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

  /** Whether every test that the runner's totals say ran is named here. */
  accountsFor(summary: Counts): boolean {
    return this.named && this.counts.passed === summary.passed && this.counts.failed === summary.failed;
  }

  /**
   * Lets the runner's own totals settle the counts. A list that does not add up to them has gaps, or holds lines that
   * a test printed, so its names cannot be called; only the failures stay, as feedback.
   */
  settle(summary: Counts): this {
    this.named = this.accountsFor(summary);
    const trusted = { passed: this.named, failed: summary.failed > 0, skipped: this.counts.skipped <= summary.skipped };
    this.tests = this.tests.filter((test) => trusted[test.status]);
    this.counts = { ...summary };
    return this;
  }

  /** For output that says nothing of how many tests ran. */
  withoutCounts(): this {
    this.counts = noCounts();
    this.named = false;
    return this;
  }

  #located(file: string | undefined): { file?: string } {
    return file ? { file: this.#names.keep(file) } : {};
  }
}

export function addTo(total: Pick<Report, "tests" | "named" | "counts" | "silentFiles">, part: Tally): void {
  for (const test of part.tests) total.tests.push(test);
  for (const file of part.silentFiles) total.silentFiles.push(file);
  addCounts(total.counts, part.counts);
  total.named &&= part.named;
}
