import type { RungResult } from "@twokey/core";
import { type Baseline, excuse } from "@twokey/core/internal";
import type { Report } from "@twokey/ecosystems";
import { totalCounts } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";
import type { Expectations } from "../expectations.ts";
import { type RollCall, type RollCallContext, rollCall } from "../roll-call/roll-call.ts";
import { plainScriptsIn, type TestEdit } from "../roll-call/test-files.ts";
import { type Execution, toRung } from "../run/execute.ts";
import { failuresOf, isKnownFailure, withoutTests } from "./known-failures.ts";
import { Outcomes, type TestName } from "./outcomes.ts";
import { stopsEarly } from "./stops-early.ts";

/** One run of a command check, held to what it reported at Seal. */
export interface CheckRun {
  rung: RungResult;
  outcomes: Outcomes;
  /** Absent when it failed by itself. Under a new runner, it is by title. */
  call?: RollCall;
  /** The tests that failed at Seal and still do, if they are all that is red and the contract does not know them. */
  stillRed: TestName[];
  /** It reports as another runner than it did at Seal, or not at all. */
  hasNewRunner: boolean;
  /** What a later run is held to. */
  roll: Report[];
}

/** What a run of one check is judged by. */
export interface CheckStandard {
  bar: Bar;
  roll: readonly Report[];
  atSeal: Outcomes;
  edits: readonly TestEdit[];
  steady?: RollCallContext["steady"];
  /** Whether these failures, all of which failed at Seal too, are worth putting to a person. */
  mayStay(failures: readonly TestName[], now: Outcomes): boolean;
}

/** What the baseline says about each test of each command check. */
export function outcomesAtSeal(bar: Bar, { rungs }: Baseline, { rolls }: Expectations): Promise<Outcomes[]> {
  const commands = rungs.filter(({ kind }) => kind === "command");
  return Promise.all(commands.map((rung, index) => outcomesOf(bar, rung, rolls[index] ?? [])));
}

export async function outcomesOf(
  bar: Bar,
  { fault, command, output }: Pick<RungResult, "fault" | "command" | "output">,
  reports: readonly Report[],
): Promise<Outcomes> {
  const ranToTheEnd =
    !fault || (fault.code === "exit" && reports.length > 0 && !(await stopsEarly(bar, command, output)));
  return new Outcomes(reports, { isGreen: !fault, ranToTheEnd });
}

export async function judgeCheck(execution: Execution, standard: CheckStandard): Promise<CheckRun> {
  const { bar, roll, atSeal, edits } = standard;
  const outcomes = await outcomesOf(bar, execution, execution.reports);
  const failures = failuresOf(outcomes);
  const stillRed = failures.filter((test) => !isKnownFailure(bar.contract, test));
  const isOld = (test: TestName) => /failed|unloaded/.test(atSeal.of(test));
  const isTolerated =
    failures.length > 0 &&
    outcomes.isComplete &&
    (stillRed.length === 0 || (stillRed.every(isOld) && standard.mayStay(stillRed, outcomes)));
  const rungOf = (fault = execution.fault) => withHistory(toRung(execution, fault), outcomes, atSeal);
  const run = { outcomes, stillRed: isTolerated ? stillRed : [], hasNewRunner: false };
  if (execution.fault && !isTolerated) return { ...run, rung: rungOf(), roll: [] };

  const [sealed = [], now = []] = [roll, execution.reports].map((reports) =>
    withoutTests(reports, isTolerated ? failures : []),
  );
  const context = { edits, steady: standard.steady, plainScripts: await plainScriptsIn(sealed, bar) };
  const call = rollCall(sealed, now, context);
  const held = { ...run, call, roll: now.filter(({ finished, counts }) => finished && counts.failed === 0) };
  if (call.faults.some(({ code }) => code === "report-missing")) {
    // Two runners spell suites and files differently, and titles alike.
    const byTitle = rollCall([asOneRunner(atSeal.reports)], [asOneRunner(outcomes.reports)], {
      ...context,
      byTitle: true,
    });
    return { ...held, hasNewRunner: true, call: byTitle, rung: rungOf({ code: "roll-call", faults: call.faults }) };
  }
  if (call.faults.length > 0) return { ...held, rung: rungOf({ code: "roll-call", faults: call.faults }) };
  if (!isTolerated) return { ...held, rung: rungOf() };
  const red = rungOf(
    execution.fault ?? { code: "roll-call", faults: [{ code: "tests-failed", count: failures.length }] },
  );
  return { ...held, rung: stillRed.length > 0 ? red : excuse(red) };
}

/** Whether it is green, or could be once someone has given leave. */
export function mayHold({ call }: CheckRun): boolean {
  return call?.faults.every(({ code }) => /^(?:tests-missing|too-few-tests|file-has-no-tests)$/.test(code)) ?? false;
}

/** Says of each failing test how it did at Seal, so that a worker can be told what its failure means. */
function withHistory(rung: RungResult, now: Outcomes, atSeal: Outcomes): RungResult {
  const { tests } = rung;
  if (!tests || tests.failing.length === 0) return rung;
  // A count cannot tell a test that the worker added from one that passed.
  const knowsPasses = atSeal.isNamed || rung.against === "sealed";
  const named = (outcome: RegExp) =>
    tests.failing.filter((name) => now.failed.some((test) => test.name === name && outcome.test(atSeal.of(test))));
  return {
    ...rung,
    tests: { ...tests, passedAtSeal: knowsPasses ? named(/passed/) : [], failedAtSeal: named(/failed|unloaded/) },
  };
}

function asOneRunner(reports: readonly Report[]): Report {
  return {
    runner: "any",
    tests: reports.flatMap(({ tests }) => tests),
    named: reports.length > 0 && reports.every(({ named }) => named),
    counts: totalCounts(reports),
    silentFiles: [],
    finished: reports.every(({ finished }) => finished),
  };
}
