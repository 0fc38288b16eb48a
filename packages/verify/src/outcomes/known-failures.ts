import type { Contract } from "@twokey/core";
import type { Report, TestResult } from "@twokey/ecosystems";
import { isOneFile, type Outcomes, type TestName } from "./outcomes.ts";

/** The tests that failed, and the files that did not load, each of which stands for a test of its path's name. */
export function failuresOf({ failed, unloaded }: Outcomes): TestName[] {
  return [...failed, ...unloaded.flatMap((file) => (file ? { name: file, title: file, file } : []))];
}

/** A person may name a test as twokey does, by its title alone, or as its runner does: `tests/a.py::Suite::test`. */
export function isCalled(given: string, { name, title, file }: TestName): boolean {
  const parts = given
    .trim()
    .replace(/ \(did not load\)$/, "")
    .split(/::| [>›] /);
  const inFile = file !== undefined && parts.length > 1 && isOneFile(parts[0] ?? "", file);
  const spelling = parts.slice(inFile ? 1 : 0).join(" > ");
  return (
    [name, title, name.replaceAll(" > ", "."), name.replaceAll(" > ", "/")].includes(spelling) ||
    name.endsWith(` > ${spelling}`)
  );
}

export function isKnownFailure({ knownFailures = [] }: Contract, test: TestName): boolean {
  return knownFailures.some((given) => isCalled(given, test));
}

/** The reports as they would be if these tests did not exist. In a count, one that is not named was a pass. */
export function withoutTests(reports: readonly Report[], gone: readonly TestName[]): Report[] {
  const names = new Set(gone.map(({ name }) => name));
  return reports.map((report) => {
    const isGone = ({ name }: TestResult) => names.has(name);
    const counts = { ...report.counts };
    for (const { status } of report.tests.filter(isGone)) counts[status] = Math.max(0, counts[status] - 1);
    const silentFiles = report.silentFiles.filter(({ file }) => !file || !names.has(file));
    const unnamed = gone.length - report.tests.filter(isGone).length - (report.silentFiles.length - silentFiles.length);
    if (!report.named) counts.passed = Math.max(0, counts.passed - Math.max(0, unnamed));
    return { ...report, counts, silentFiles, tests: report.tests.filter((test) => !isGone(test)) };
  });
}
