import {
  type Baseline,
  type Finding,
  firstNotGreen,
  type LadderResult,
  type ObjectId,
  openProposals,
  type Probe,
  type RungResult,
  settle,
} from "@twokey/core";
import type { Bar } from "./bar.ts";
import { type Bench, withValues } from "./bench.ts";
import { Expectations } from "./expectations.ts";
import { sealedTree } from "./protection/sealed-tree.ts";
import { deliveryRungs } from "./rungs/artifact.ts";
import { refusal } from "./rungs/command.ts";
import { outputRungs } from "./rungs/output.ts";
import { runProbes } from "./rungs/probe.ts";
import { scopeRung } from "./rungs/scope.ts";
import { withSecretRung } from "./rungs/secret.ts";
import { runTripwire } from "./rungs/tripwire.ts";
import { machineChanges, surveyMachine } from "./setup/machine.ts";
import { type Climb, upToFirstRed, whileGreen } from "./stage.ts";
import { findFlakes, judgeTests } from "./suite/judge-tests.ts";

/**
 * Judges a snapshot. The checks run with the protected files of Seal, and once more on the tree as delivered if that
 * differs. `appended` are the probes that agents named. Throws only when cancelled, or when git or the disk fails.
 */
export async function runLadder(
  bench: Bench,
  baseline: Baseline,
  delivered: ObjectId,
  appended: readonly Probe[] = [],
): Promise<LadderResult> {
  const [{ climb, sealed, ...edits }, inScope] = await Promise.all([
    prepareClimb(bench, baseline, delivered),
    scopeRung(bench, delivered),
  ]);
  const { changes } = climb;
  const first = await whileGreen(inScope, [
    async () => upToFirstRed([...(await deliveryRungs(bench, changes)), ...outputRungs(bench, changes)]),
  ]);
  if (firstNotGreen({ rungs: first })) return { ...edits, rungs: first, renamedTests: [] };
  await furnish(bench);

  const tests = await judgeTests(climb, sealed, edits.protectedEdits);
  const ladder: LadderResult = { ...tests, ...edits, rungs: [...first, ...tests.rungs] };
  if (firstNotGreen(ladder) && !ladder.proposals) return ladder;

  const { rungs, findings } = await lastRungs(climb, ladder, { sealed, appended });
  if (!firstNotGreen({ rungs })) {
    const whole = { ...ladder, findings, rungs: [...ladder.rungs, ...rungs], replayed: appended.length };
    return settle(await withSecretRung(bench, whole, delivered), bench.allowances ?? []);
  }
  // No leave would turn this tree green, so there is nothing to ask for yet.
  const green = ladder.rungs.filter(({ status }) => status === "pass");
  return {
    rungs: [...green, ...rungs],
    findings,
    ...edits,
    renamedTests: ladder.renamedTests,
    flaky: ladder.flaky,
  };
}

/**
 * For a ladder that `mayBeFlaky`, and whose proposals have not all been allowed: runs the sealed tests again, and
 * judges the tree anew if one of those in question then passes.
 */
export async function ruleOutChance(
  bench: Bench,
  baseline: Baseline,
  delivered: ObjectId,
  { ladder, appended }: { ladder: LadderResult; appended?: readonly Probe[] },
): Promise<LadderResult> {
  const { climb, sealed } = await prepareClimb(bench, baseline, delivered);
  await furnish(bench);
  const flaky = await findFlakes(climb, sealed, openProposals(ladder));
  if (flaky.length === 0) return { ...ladder, mayBeFlaky: undefined };
  const anew = await runLadder({ ...bench, flaky: [...(bench.flaky ?? []), ...flaky] }, baseline, delivered, appended);
  return { ...anew, mayBeFlaky: undefined, flaky: [...new Set([...flaky, ...(anew.flaky ?? [])])] };
}

/** The rungs that only read a change, for work whose checks come later. They need no room. */
export async function readChange(bar: Bar, delivered: ObjectId): Promise<LadderResult> {
  const changes = await bar.files.store.changes(bar.files.tree, delivered);
  const [{ protectedEdits, addedTests }, { rung, flags }] = await Promise.all([
    sealedTree(bar, delivered, changes),
    runTripwire(bar, changes),
  ]);
  return {
    rungs: rung ? [rung] : [],
    protectedEdits,
    addedTests,
    renamedTests: [],
    findings: flags.length > 0 ? flags : undefined,
  };
}

export async function prepareClimb(bench: Bench, baseline: Baseline, delivered: ObjectId) {
  const { bar, start } = bench;
  bar.files.forgetTexts();
  const [expectations, changes] = await Promise.all([
    expectationsFor(bench, baseline),
    bar.files.store.changes(start.tree, delivered),
  ]);
  const climb: Climb = { ...bench, baseline, expectations, delivered, changes };
  const { tree: sealed, ...edits } = await sealedTree(bar, delivered, changes);
  return { climb, sealed, ...edits };
}

/** The workers of a plan's tasks are not in the user's folder, so its ignored files can still be trusted. */
export async function furnish({ room, origin, signal }: Bench): Promise<void> {
  if (room && !room.isFurnished) await room.furnish({ trustIgnored: origin !== undefined, signal });
}

async function expectationsFor({ bar, room }: Bench, { rolls }: Baseline): Promise<Expectations> {
  const stored = await bar.files.store.getRecord(rolls, Expectations);
  if (!room) return stored;
  return { ...stored, pinnedEnv: withValues(stored.pinnedEnv, (text) => room.relocation.text(text)) };
}

/** What follows the tests: the tripwire, the probes, the evidence that the contract requires, and the machine. */
async function lastRungs(
  climb: Climb,
  ladder: LadderResult,
  { sealed, appended }: { sealed: ObjectId; appended: readonly Probe[] },
): Promise<Pick<LadderResult, "rungs" | "findings">> {
  const { bar, changes, delivered, isMerged } = climb;
  const findings: Finding[] = [];
  const rungs: RungResult[] = [];
  await whileGreen(rungs, [
    async () => {
      if (isMerged) return [];
      const { rung, flags } = await runTripwire(bar, changes);
      findings.push(...flags);
      return rung ?? [];
    },
    async () => {
      const green = ladder.rungs.filter(
        ({ kind, against, fault }) =>
          (kind === "command" || kind === "smoke") && !fault && (sealed === delivered || against === "delivered"),
      );
      const probed = await runProbes(climb, appended, new Set(green.map(({ command }) => command)));
      findings.push(...probed.findings);
      return probed.rungs;
    },
    async () => {
      const isLacking = bar.contract.requireEvidence && ladder.evidence?.level === "reviewed";
      return isLacking
        ? refusal({ kind: "evidence", command: "evidence", against: "delivered" }, { code: "no-evidence" })
        : [];
    },
    () => machineRung(climb, [...ladder.rungs, ...rungs]),
  ]);
  return { rungs, findings: findings.length > 0 ? findings : undefined };
}

/** Green counts only on the machine that the baseline ran on. */
async function machineRung({ bar, room, expectations }: Climb, rungs: readonly RungResult[]): Promise<RungResult[]> {
  const now = surveyMachine(bar.trace, room?.root ?? bar.project.root, expectations.pinnedEnv.PATH ?? "");
  const paths = [...machineChanges(expectations.machine, now), ...((await room?.foreignWrites()) ?? [])];
  const command = rungs.at(-1)?.command ?? "";
  return paths.length > 0
    ? [refusal({ kind: "command", command, against: "sealed" }, { code: "machine-changed", paths })]
    : [];
}
