import { checksOf, firstNotGreen, type RungResult } from "@twokey/core";
import type { Expectations } from "../expectations.ts";
import { testEdits } from "../roll-call/test-files.ts";
import { artifactRungs, stampArtifacts } from "../rungs/artifact.ts";
import { customRung } from "../rungs/custom.ts";
import { holdoutRung } from "../rungs/holdout.ts";
import { JUNIT_FILES } from "../rungs/junit-files.ts";
import { metricRung } from "../rungs/metric.ts";
import { smokeRung } from "../rungs/smoke.ts";
import { build, type Climb, onStage, type Stage, type Step, upToFirstRed, type Version, whileGreen } from "../stage.ts";
import { type CheckRun, type CheckStandard, judgeCheck, mayHold } from "./check-run.ts";
import { Outcomes } from "./outcomes.ts";

/** The contract's checks, run once on one tree in a room that nothing else has used. */
export interface TreeRun {
  /** Setup, the build and the artifacts. */
  before: RungResult[];
  /** The command checks, as far as they were run. */
  checks: CheckRun[];
  /** Smoke checks, held-out tests, metrics and custom checks. */
  after: RungResult[];
}

export interface TreePlan extends Version, Pick<CheckStandard, "mayStay"> {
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
  const { contract } = bar;
  const run: TreeRun = { before: [], checks: [], after: [] };
  const late = [...checksOf(contract, "metric"), ...checksOf(contract, "custom")];
  const metrics = ({ session, against }: Stage) =>
    late.map(
      (check): Step =>
        () =>
          check.kind === "metric" ? metricRung(session, check, against) : customRung(climb, session, check),
    );

  await onStage(climb, plan, async (stage) => {
    const { session, against } = stage;
    const { root } = session.venue;
    const found = { root, stamps: stampArtifacts(bar, root), changes, stale: expectations.staleArtifacts ?? [] };
    await whileGreen(run.before, [
      () => build(baseline.build, stage),
      async () => (plan.isFull ? upToFirstRed(await artifactRungs(climb, found)) : []),
    ]);
    if (firstNotGreen({ rungs: run.before })) return;
    run.checks = await runCommands(climb, plan, stage);
    if (!plan.isFull || !holds(run)) return;
    await whileGreen(run.after, [
      ...checksOf(contract, "smoke").map(
        ({ run: command }): Step =>
          () =>
            smokeRung(session, command, against),
      ),
      ...(contract.holdout ? [() => holdoutRung(climb, stage, run.checks)] : metrics(stage)),
    ]);
  });
  if (!plan.isFull || !contract.holdout || late.length === 0 || !holds(run)) return run;
  // Build output went with the held-out files, since it may hold them.
  await onStage(climb, plan, (stage) => {
    const rebuild = async () => (await build(baseline.build, stage)).filter(({ status }) => status !== "pass");
    return whileGreen(run.after, [rebuild, ...metrics(stage)]);
  });
  return run;
}

export async function runCommands(
  { bar }: Pick<Climb, "bar">,
  { atSeal, rolls, goesOn, mayStay }: Omit<TreePlan, keyof Version | "isFull">,
  { session, against, changes }: Pick<Stage, "session" | "against" | "changes">,
): Promise<CheckRun[]> {
  const checks: CheckRun[] = [];
  const findReports = rolls.flat().some(({ runner }) => runner === JUNIT_FILES);
  const edits = await testEdits(bar, changes);
  for (const [index, { run: command }] of checksOf(bar.contract, "command").entries()) {
    if (!goesOn && !checks.every(mayHold)) break;
    const execution = await session.run({ kind: "command", command, against }, { findReports });
    const standard = { bar, edits, mayStay, roll: rolls[index] ?? [], atSeal: atSeal[index] ?? NO_OUTCOMES };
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
