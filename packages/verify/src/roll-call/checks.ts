import { checksOf, type LadderResult, type RungResult } from "@twokey/core";
import type { Bar } from "../bar.ts";
import type { Session } from "../bench.ts";
import type { Expectations } from "../expectations.ts";
import { toRung } from "../rungs/command.ts";
import { JUNIT_FILES } from "../rungs/junit-files.ts";
import { rollCall } from "./roll-call.ts";
import { isPlainScript, type TestEdit } from "./test-files.ts";

export interface CheckRun extends Pick<LadderResult, "rungs" | "renamedTests"> {
  /** What each check that passed has reported, for a later run to be held to. */
  rolls: Expectations["rolls"];
}

/** Runs each command check with its roll call, stopping at the first that is not green. */
export async function runChecks(
  session: Session,
  standard: { bar: Bar; rolls: Expectations["rolls"] },
  tree: { against: RungResult["against"]; edits(): Promise<TestEdit[]> },
): Promise<CheckRun> {
  const { bar, rolls } = standard;
  const { against } = tree;
  const run: CheckRun = { rungs: [], renamedTests: [], rolls: [] };
  const findReports = rolls.flat().some(({ runner }) => runner === JUNIT_FILES);

  for (const [index, { run: command }] of checksOf(bar.contract, "command").entries()) {
    if (run.rungs.some(({ status }) => status !== "pass")) break;
    const execution = await session.run({ kind: "command", command, against }, { findReports });
    if (execution.fault) {
      run.rungs.push(toRung(execution));
      continue;
    }
    const sealed = rolls[index] ?? [];
    const context = { edits: await tree.edits(), plainScripts: await plainScriptsIn(sealed, bar) };
    const { faults, renamed } = rollCall(sealed, execution.reports, context);
    run.rungs.push(toRung(execution, faults.length > 0 ? { code: "roll-call", faults } : undefined));
    run.renamedTests.push(...renamed);
    run.rolls.push(execution.reports.filter(({ finished, counts }) => finished && counts.failed === 0));
  }
  return run;
}

export async function plainScriptsIn(reports: Expectations["rolls"][number], bar: Bar): Promise<Set<string>> {
  const scripts = new Set<string>();
  for (const { file, status } of reports.flatMap(({ silentFiles }) => silentFiles)) {
    if (file && status === "unloaded" && (await isPlainScript(bar, file))) scripts.add(file);
  }
  return scripts;
}
