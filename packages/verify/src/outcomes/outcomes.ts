import type { Report, TestResult } from "@twokey/ecosystems";
import type { TestStatus } from "@twokey/ecosystems/internal";
import { isSameFile } from "../roll-call/test-files.ts";
import { JUNIT_FILES } from "../run/junit-files.ts";

/** A test that is known only from its source has its title for a name. */
export type TestName = Pick<TestResult, "name" | "title" | "file">;

/** `unknown` is a test that the report says nothing about, and that may not have run. */
export type Outcome = TestStatus | "unloaded" | "unknown";

const WORST_FIRST = ["failed", "passed", "skipped"] as const;

/** What one run of a check says about each test. */
export class Outcomes {
  readonly isGreen: boolean;
  readonly reports: readonly Report[];
  readonly tests: readonly TestResult[];
  readonly failed: readonly TestResult[];
  /** The files that did not load, where the runner says which. */
  readonly unloaded: readonly (string | undefined)[];
  /** Whether no test that it would have run is missing from the report. */
  readonly isComplete: boolean;
  readonly #byName = new Map<string, TestResult[]>();
  readonly #byTitle = new Map<string, TestResult[]>();

  /** `ranToTheEnd` is false if a failure may have kept later tests from running. */
  constructor(all: readonly Report[], { isGreen, ranToTheEnd }: { isGreen: boolean; ranToTheEnd: boolean }) {
    const named = all.find(({ runner, named }) => runner === JUNIT_FILES && named);
    // A JUnit file repeats what its runner printed, with names.
    const isRepeated = (report: Report) => report !== named && named !== undefined && ranIn(report) === ranIn(named);
    this.isGreen = isGreen;
    this.reports = all.filter((report) => !isRepeated(report));
    this.tests = this.reports.flatMap(({ tests }) => tests);
    this.failed = this.tests.filter(({ status }) => status === "failed");
    this.unloaded = this.reports
      .flatMap(({ silentFiles }) => silentFiles)
      .flatMap(({ status, file }) => (status === "unloaded" ? [file] : []));
    const namesEveryFailure = this.failed.length >= this.reports.reduce((sum, { counts }) => sum + counts.failed, 0);
    const isFinished = this.reports.length > 0 && this.reports.every(({ finished }) => finished);
    this.isComplete =
      (isGreen && !isFinished) ||
      (ranToTheEnd && isFinished && namesEveryFailure && !this.unloaded.includes(undefined));
    for (const test of this.tests) {
      listIn(this.#byName, test.name).push(test);
      listIn(this.#byTitle, test.title).push(test);
    }
  }

  get isNamed(): boolean {
    return this.reports.length > 0 && this.reports.every(({ named }) => named);
  }

  get ran(): number {
    return this.reports.reduce((sum, report) => sum + ranIn(report), 0);
  }

  of(test: TestName): Outcome {
    const statuses = this.matching(test).map(({ status }) => status);
    const status = WORST_FIRST.find((one) => statuses.includes(one));
    if (status) return status;
    if (this.unloaded.some((file) => file && test.file && isOneFile(file, test.file))) return "unloaded";
    // A runner that only counts names its failures, so in a complete report the rest have passed.
    return this.isComplete && !this.isNamed ? "passed" : "unknown";
  }

  matching({ name, title, file }: TestName): TestResult[] {
    const found = (name === title ? this.#byTitle.get(title) : undefined) ?? this.#byName.get(name) ?? [];
    return found.filter((test) => !file || !test.file || isOneFile(file, test.file));
  }
}

/** Either path may be from the project's root, or from the runner's own folder. */
export function isOneFile(path: string, other: string): boolean {
  return isSameFile(path, other) || isSameFile(other, path);
}

function ranIn({ counts }: Report): number {
  return counts.passed + counts.failed;
}

function listIn(lists: Map<string, TestResult[]>, key: string): TestResult[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
