import type { RungResult } from "@twokey/core";
import { checksOf, firstNotGreen } from "@twokey/core/internal";
import type { Expectations } from "../expectations.ts";
import { type CheckRun, type CheckStandard, judgeCheck, mayHold } from "../outcomes/check-run.ts";
import { Outcomes } from "../outcomes/outcomes.ts";
import { ANY_RUNNER, testEdits } from "../roll-call/test-files.ts";
import { JUNIT_FILES } from "../run/junit-files.ts";
import { build, type Climb, onStage, type Stage, type Version } from "../run/stage.ts";
import { holdoutRung } from "../rungs/holdout.ts";
import { climbWhileGreen } from "../rungs/rung.ts";
import { RUNGS, stageInput } from "../rungs/rungs.ts";

/** The contract's checks, run once on one tree in a room that nothing else has used. */
export interface TreeRun {
  /** Setup, the build and the artifacts. */
  before: RungResult[];
  /** The command checks, as far as they were run. */
  checks: CheckRun[];
  /** Smoke checks, held-out tests, metrics and custom checks. */
  after: RungResult[];
}

export interface TreePlan extends Version, Pick<CheckStandard, "mayStay" | "steady"> {
  atSeal: readonly Outcomes[];
  rolls: Expectations["rolls"];
  /** Whether to run more than the build and the commands. */
  isFull: boolean;
  /** Whether to run the commands that follow a red one. */
  goesOn: boolean;
}

const NO_OUTCOMES = new Outcomes([], { isGreen: false, ranToTheEnd: false });

export async function runTree(climb: Climb, plan: TreePlan): Promise<TreeRun> {
  const { bar, baseline, changes, expectations } = climb;
  const { holdout, checks } = bar.contract;
  const run: TreeRun = { before: [], checks: [], after: [] };
  const inputOn = (stage: Stage) => ({
    ...stageInput(climb, { ...stage, changes }),
    stale: expectations.staleArtifacts ?? [],
  });

  await onStage(climb, plan, async (stage) => {
    const input = inputOn(stage);
    run.before = await climbWhileGreen(await build(baseline.build, stage), plan.isFull ? RUNGS.built : [], input);
    if (firstNotGreen({ rungs: run.before })) return;
    run.checks = await runCommands(climb, plan, stage);
    if (!plan.isFull || !holds(run)) return;
    await climbWhileGreen(run.after, [...RUNGS.tested, ...(holdout ? [] : RUNGS.measured)], input);
    if (holdout && holds(run)) run.after.push(await holdoutRung(climb, stage, run.checks));
  });
  const measures = checks.some(({ kind }) => kind === "metric" || kind === "custom");
  if (!plan.isFull || !holdout || !measures || !holds(run)) return run;
  // Build output went with the held-out files, since it may hold them.
  await onStage(climb, plan, async (stage) => {
    const input = inputOn(stage);
    run.after.push(...(await build(baseline.build, stage)).filter(({ status }) => status !== "pass"));
    await climbWhileGreen(run.after, RUNGS.measured, input);
  });
  return run;
}

export async function runCommands(
  { bar }: Pick<Climb, "bar">,
  { atSeal, rolls, goesOn, mayStay, steady }: Omit<TreePlan, keyof Version | "isFull">,
  { session, against, changes }: Pick<Stage, "session" | "against" | "changes">,
): Promise<CheckRun[]> {
  const checks: CheckRun[] = [];
  const findReports = rolls.flat().some(({ runner }) => runner === JUNIT_FILES || runner === ANY_RUNNER);
  const edits = await testEdits(bar, changes);
  for (const [index, { run: command }] of checksOf(bar.contract, "command").entries()) {
    if (!goesOn && !checks.every(mayHold)) break;
    const execution = await session.run({ kind: "command", command, against }, { findReports });
    const standard = { bar, edits, mayStay, steady, roll: rolls[index] ?? [], atSeal: atSeal[index] ?? NO_OUTCOMES };
    checks.push(await judgeCheck(execution, standard));
  }
  return checks;
}

/** Whether it is green, or could be once someone has given leave. */
export function holds({ before, checks, after }: TreeRun): boolean {
  return !firstNotGreen({ rungs: [...before, ...after] }) && checks.every(mayHold);
}

export function rungsOf({ before, checks, after }: TreeRun): RungResult[] {
  return [...before, ...checks.map(({ rung }) => rung), ...after];
}

/** Of a command that never ran, as when the build failed, nothing is known. */
export function outcomesIn({ checks }: Pick<TreeRun, "checks">, index: number): Outcomes {
  return checks[index]?.outcomes ?? NO_OUTCOMES;
}
