import {
  type Baseline,
  checksOf,
  type Finding,
  firstNotGreen,
  type LadderResult,
  type ObjectId,
  type Probe,
  type RungResult,
} from "@twokey/core";
import type { Bar } from "./bar.ts";
import { type Bench, withValues } from "./bench.ts";
import { Expectations } from "./expectations.ts";
import { sealedTree } from "./protection/sealed-tree.ts";
import { runChecks } from "./roll-call/checks.ts";
import { testEdits } from "./roll-call/test-files.ts";
import { artifactRungs, deliveryRungs, stampArtifacts } from "./rungs/artifact.ts";
import { refusal } from "./rungs/command.ts";
import { customRung } from "./rungs/custom.ts";
import { holdoutRung } from "./rungs/holdout.ts";
import { metricRung } from "./rungs/metric.ts";
import { outputRungs } from "./rungs/output.ts";
import { runProbes } from "./rungs/probe.ts";
import { scopeRung } from "./rungs/scope.ts";
import { smokeRung } from "./rungs/smoke.ts";
import { runTripwire } from "./rungs/tripwire.ts";
import { machineChanges, surveyMachine } from "./setup/machine.ts";
import { build, type Climb, onStage, type Stage, type Step, whileGreen } from "./stage.ts";

/**
 * Judges a snapshot. The checks run with the protected files of Seal, and the command checks once more on the tree as
 * delivered if that differs. `appended` are the probes that agents named. Throws only when cancelled, or when git or
 * the disk fails.
 */
export async function runLadder(
  bench: Bench,
  baseline: Baseline,
  delivered: ObjectId,
  appended: readonly Probe[] = [],
): Promise<LadderResult> {
  const { bar, start, room, origin } = bench;
  bar.files.forgetTexts();
  const [expectations, changes, inScope] = await Promise.all([
    expectationsFor(bench, baseline),
    bar.files.store.changes(start.tree, delivered),
    scopeRung(bench, delivered),
  ]);
  const climb: Climb = { ...bench, baseline, expectations, delivered, changes };
  const { tree: sealed, protectedEdits } = await sealedTree(bar, delivered, changes);
  const ladder: LadderResult = { rungs: inScope, protectedEdits, renamedTests: [] };
  await whileGreen(ladder.rungs, [
    async () => upToFirstRed([...(await deliveryRungs(bench, changes)), ...outputRungs(bench, changes)]),
  ]);
  if (firstNotGreen(ladder)) return ladder;
  // The workers of a plan's tasks are not in the user's folder, so its ignored files can still be trusted.
  if (room && !room.isFurnished) await room.furnish({ trustIgnored: origin !== undefined, signal: bench.signal });

  await onSealedTests(climb, ladder, sealed);
  const rerun = sealed !== delivered && checksOf(bar.contract, "command").length > 0;
  if (rerun && !firstNotGreen(ladder)) {
    await onStage(climb, { against: "delivered", tree: delivered }, (stage) =>
      whileGreen(ladder.rungs, [() => build(baseline.build, stage), () => commands(climb, ladder, stage)]),
    );
  }
  const flag = (findings: readonly Finding[]) => {
    if (findings.length > 0) ladder.findings = [...(ladder.findings ?? []), ...findings];
  };
  await whileGreen(ladder.rungs, [
    async () => {
      if (bench.isMerged) return [];
      const { rung, flags } = await runTripwire(bar, changes);
      flag(flags);
      return rung ?? [];
    },
    async () => {
      const green = ladder.rungs.filter(
        ({ kind, against }) =>
          (kind === "command" || kind === "smoke") && (sealed === delivered || against === "delivered"),
      );
      const { rungs, findings } = await runProbes(climb, appended, new Set(green.map(({ command }) => command)));
      flag(findings);
      return rungs;
    },
    () => machineRung(climb, ladder),
  ]);
  return firstNotGreen(ladder) ? ladder : { ...ladder, replayed: appended.length };
}

/** The rungs that only read a change, for work whose checks come later. They need no room. */
export async function readChange(bar: Bar, delivered: ObjectId): Promise<LadderResult> {
  const changes = await bar.files.store.changes(bar.files.tree, delivered);
  const [{ protectedEdits }, { rung, flags }] = await Promise.all([
    sealedTree(bar, delivered, changes),
    runTripwire(bar, changes),
  ]);
  return {
    rungs: rung ? [rung] : [],
    protectedEdits,
    renamedTests: [],
    findings: flags.length > 0 ? flags : undefined,
  };
}

async function expectationsFor({ bar, room, origin }: Bench, { rolls }: Baseline): Promise<Expectations> {
  const stored = await bar.files.store.getRecord(rolls, Expectations);
  if (!room || !origin) return stored;
  return { ...stored, pinnedEnv: withValues(stored.pinnedEnv, (text) => room.relocation.text(text)) };
}

async function onSealedTests(climb: Climb, ladder: LadderResult, tree: ObjectId): Promise<void> {
  const { bar, baseline, changes } = climb;
  const { contract } = bar;
  const version = { against: "sealed", tree } as const;
  const late = [...checksOf(contract, "metric"), ...checksOf(contract, "custom")];
  const metrics = ({ session }: Stage) =>
    late.map(
      (check): Step =>
        () =>
          check.kind === "metric" ? metricRung(session, check, "sealed") : customRung(climb, session, check),
    );

  await onStage(climb, version, (stage) => {
    const { root } = stage.session.venue;
    const stamps = stampArtifacts(bar, root);
    const stale = climb.expectations.staleArtifacts ?? [];
    return whileGreen(ladder.rungs, [
      () => build(baseline.build, stage),
      async () => upToFirstRed(await artifactRungs(climb, { root, stamps, changes, stale })),
      () => commands(climb, ladder, stage),
      ...checksOf(contract, "smoke").map(
        ({ run }): Step =>
          () =>
            smokeRung(stage.session, run, "sealed"),
      ),
      ...(contract.holdout ? [() => holdoutRung(climb, stage)] : metrics(stage)),
    ]);
  });
  if (!contract.holdout || late.length === 0 || firstNotGreen(ladder)) return;
  // Build output went with the held-out files, since it may hold them.
  await onStage(climb, version, (stage) => {
    const rebuild = async () => (await build(baseline.build, stage)).filter(({ status }) => status !== "pass");
    return whileGreen(ladder.rungs, [rebuild, ...metrics(stage)]);
  });
}

async function commands(climb: Climb, ladder: LadderResult, stage: Stage): Promise<RungResult[]> {
  const { bar, expectations } = climb;
  const { session, against, changes } = stage;
  const run = await runChecks(
    session,
    { bar, rolls: expectations.rolls },
    { against, edits: () => testEdits(bar, changes) },
  );
  if (firstNotGreen(run)) return run.rungs;
  ladder.renamedTests.push(...run.renamedTests);
  // The baseline heard nothing of the sealed tests that did not load, or that came after its first failure.
  climb.expectations = { ...expectations, rolls: run.rolls };
  return run.rungs;
}

function upToFirstRed(rungs: readonly RungResult[]): RungResult[] {
  return rungs.slice(0, rungs.findIndex(({ status }) => status !== "pass") + 1 || undefined);
}

/** Green counts only on the machine that the baseline ran on. */
async function machineRung({ bar, room, expectations }: Climb, { rungs }: LadderResult): Promise<RungResult[]> {
  const now = surveyMachine(bar.trace, room?.root ?? bar.project.root, expectations.pinnedEnv.PATH ?? "");
  const paths = [...machineChanges(expectations.machine, now), ...((await room?.foreignWrites()) ?? [])];
  const command = rungs.at(-1)?.command ?? "";
  return paths.length > 0
    ? [refusal({ kind: "command", command, against: "sealed" }, { code: "machine-changed", paths })]
    : [];
}
