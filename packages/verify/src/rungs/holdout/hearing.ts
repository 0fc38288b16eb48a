// Whether the held-out tests ran, as far as the commands and their reports can show it.

import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Report } from "@twokey/ecosystems";
import type { Bar } from "../../bar.ts";
import { ANY_RUNNER, isSameFile, USES_FRAMEWORK } from "../../roll-call/test-files.ts";
import { type Execution, tally } from "../../run/execute.ts";
import { parseShell } from "../../trace/shell.ts";
import { type Trace, traceCommands } from "../../trace/trace.ts";

/** A held-out file of test code. */
export interface HeldTest {
  path: string;
  text: string;
  /** False for a plain script or a helper, which has no tests to name. */
  declaresTests: boolean;
}

/** The runners in which one file that fails to load does not keep the others from running. */
const LOADS_APART = /node|tap|vitest|jest/i;
const BAIL_CONFIG = ["*package.json", "*jest*config*", "*vite*config*"];

export function testsRun(reports: readonly (readonly Report[])[]): number {
  return reports.map(tally).reduce((sum, counts) => sum + (counts?.passed ?? 0) + (counts?.failed ?? 0), 0);
}

export function countSilent(runs: readonly Execution[]): number {
  return runs.flatMap(({ reports }) => reports).flatMap(({ silentFiles }) => silentFiles).length;
}

export function isSameOutcome(runs: readonly Execution[], others: readonly Execution[]): boolean {
  const outcomeOf = (run: Execution) => [run.fault, run.reports.map(({ counts }) => counts), countSilent([run])];
  return isDeepStrictEqual(runs.map(outcomeOf), others.map(outcomeOf));
}

/** Whether a report names a held-out file, or a test that is spelt in one and that `visible` does not have. */
export function isHeard(tests: readonly HeldTest[], reports: readonly Report[], visible: readonly Report[]): boolean {
  const known = new Set(visible.flatMap((report) => report.tests.map(({ title }) => title)));
  const isHeld = (file?: string) => tests.some((held) => file !== undefined && isSameFile(held.path, file));
  const isSpelt = (title: string) =>
    [`"${title}"`, `'${title}'`, `\`${title}\``, ` ${title}(`].some((word) =>
      tests.some(({ text }) => text.includes(word)),
    );
  return reports.some(
    (report) =>
      report.silentFiles.some(({ file }) => isHeld(file)) ||
      report.tests.some(({ file, title }) => (file ? isHeld(file) : !known.has(title) && isSpelt(title))),
  );
}

/** Whether a file that declares tests failed to load, or ended before it reported one. */
export function hasSilentFile(tests: readonly HeldTest[], reports: readonly Report[]): boolean {
  const silent = reports.flatMap(({ silentFiles }) => silentFiles);
  return tests.some((held) => held.declaresTests && silent.some(({ file }) => file && isSameFile(held.path, file)));
}

/** A held-out file that is run directly and dies as it loads prints a stack and no report. This is the report that it owes. */
export async function owedReport(
  tests: readonly HeldTest[],
  { command, lines }: Execution,
  bar: Bar,
): Promise<Report[]> {
  const isBlamed = (held: HeldTest) => lines.some((line) => line.includes(path.posix.basename(held.path)));
  const owing = tests.filter((held) => USES_FRAMEWORK.test(held.text) && isBlamed(held));
  if (owing.length === 0 || !(await traceOf([command], bar)).hasOwnLogic) return [];
  const silentFiles = owing.map((held) => ({ file: held.path, status: "unloaded" as const }));
  const counts = { passed: 0, failed: 0, skipped: 0 };
  return [{ runner: ANY_RUNNER, tests: [], named: true, counts, silentFiles, finished: true }];
}

/** Whether a red command reported every test that it has. A chain of commands, or a runner that bails, stops short. */
export async function ranToTheEnd({ command, reports }: Execution, bar: Bar): Promise<boolean> {
  const isWhole = ({ finished, silentFiles, runner }: Report) =>
    finished && silentFiles.every(({ file }) => file !== undefined && LOADS_APART.test(runner));
  if (reports.length === 0 || !reports.every(isWhole)) return false;
  const { texts, scripts, places, hasOwnLogic } = await traceOf([command], bar);
  const isSingle =
    !hasOwnLogic && scripts.size <= 1 && places.size <= 1 && texts.every((text) => parseShell(text).length === 1);
  if (!isSingle || texts.some((text) => /bail|fail-?fast| -[bf]\b/.test(text))) return false;
  return (await bar.files.store.grep(bar.files.tree, ["bail"], BAIL_CONFIG)).length === 0;
}

function traceOf(commands: readonly string[], { files, project }: Bar): Promise<Trace> {
  return traceCommands(commands, files, project);
}
