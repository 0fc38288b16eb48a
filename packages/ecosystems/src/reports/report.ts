export type TestStatus = "passed" | "failed" | "skipped";

/** One test, never a suite or a file. */
export interface TestResult {
  /** Enclosing suites and title, joined by " > ", without paths, line numbers or timings. */
  name: string;
  /** The innermost part of the name, as it is spelt in the test's source, without parameters. */
  title: string;
  /** Present when the runner says where the test lives. Relative to the project or to the runner's own folder. */
  file?: string;
  status: TestStatus;
}

/** A test file, package or whole suite that the runner mentions in place of its tests. */
export interface SilentFile {
  /** Absent when the runner does not say which. */
  file?: string;
  /** `unloaded`: it failed to import, compile or collect. `empty`: it ended well and reported no test. */
  status: "unloaded" | "empty";
}

/** Everything that one kind of runner reported during one check, over all its invocations. */
export interface Report {
  runner: string;
  /** The tests that were named. */
  tests: TestResult[];
  /** Whether `tests` holds every passed and failed test. Otherwise only `counts` is complete. */
  named: boolean;
  /** Tests alone: suites and silent files are not counted. */
  counts: Record<TestStatus, number>;
  silentFiles: SilentFile[];
  /** False when an invocation began and never reached its closing summary. */
  finished: boolean;
}

export function totalCounts(reports: readonly Report[]): Report["counts"] {
  const total = (status: TestStatus) => reports.reduce((sum, { counts }) => sum + counts[status], 0);
  return { passed: total("passed"), failed: total("failed"), skipped: total("skipped") };
}
