import type { Finding, LadderResult, ObjectId } from "@twokey/core";
import { type Baseline, firstNotGreen, openProposals, type Probe, settle } from "@twokey/core/internal";
import type { Bar } from "../bar.ts";
import { Expectations } from "../expectations.ts";
import { type VerifyContext, withValues } from "../run/context.ts";
import type { Climb } from "../run/stage.ts";
import { climbWhileGreen } from "../rungs/rung.ts";
import { RUNGS } from "../rungs/rungs.ts";
import { withSecretRung } from "../rungs/secret.ts";
import { runTripwire } from "../rungs/tripwire.ts";
import { sealedTree } from "../sealed-tree/sealed-tree.ts";
import { findFlakes, judgeTests } from "./judge-tests.ts";

/**
 * Judges a snapshot. The checks run with the protected files of Seal, and once more on the tree as delivered if that
 * differs. `appended` are the probes that agents named. Throws only when cancelled, or when git or the disk fails.
 */
export async function runLadder(
  context: VerifyContext,
  baseline: Baseline,
  delivered: ObjectId,
  appended: readonly Probe[] = [],
): Promise<LadderResult> {
  const { climb, sealed, ...edits } = await prepareClimb(context, baseline, delivered);
  const first = await climbWhileGreen([], RUNGS.change, { context, delivered, changes: climb.changes });
  if (firstNotGreen({ rungs: first })) return { ...edits, rungs: first, renamedTests: [] };
  await populate(context);

  const tests = await judgeTests(climb, sealed, edits.protectedEdits);
  const ladder: LadderResult = { ...tests, ...edits, rungs: [...first, ...tests.rungs] };
  if (firstNotGreen(ladder) && !ladder.proposals) return ladder;

  const flagged: Finding[] = [];
  const rungs = await climbWhileGreen([], RUNGS.final, { climb, ladder, sealed, appended, findings: flagged });
  const findings = flagged.length > 0 ? flagged : undefined;
  if (!firstNotGreen({ rungs })) {
    const whole = { ...ladder, findings, rungs: [...ladder.rungs, ...rungs], replayed: appended.length };
    return settle(await withSecretRung(context, whole, delivered), context.allowances ?? []);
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
  context: VerifyContext,
  baseline: Baseline,
  delivered: ObjectId,
  { ladder, appended }: { ladder: LadderResult; appended?: readonly Probe[] },
): Promise<LadderResult> {
  const { climb, sealed } = await prepareClimb(context, baseline, delivered);
  await populate(context);
  const flaky = await findFlakes(climb, sealed, openProposals(ladder));
  if (flaky.length === 0) return { ...ladder, mayBeFlaky: undefined };
  const anew = await runLadder(
    { ...context, flaky: [...(context.flaky ?? []), ...flaky] },
    baseline,
    delivered,
    appended,
  );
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

export async function prepareClimb(context: VerifyContext, baseline: Baseline, delivered: ObjectId) {
  const { bar, start } = context;
  bar.files.forgetTexts();
  const [expectations, changes] = await Promise.all([
    expectationsFor(context, baseline),
    bar.files.store.changes(start.tree, delivered),
  ]);
  const climb: Climb = { ...context, baseline, expectations, delivered, changes };
  const { tree: sealed, ...edits } = await sealedTree(bar, delivered, changes);
  return { climb, sealed, ...edits };
}

/** The workers of a plan's tasks are not in the user's folder, so its ignored files can still be trusted. */
export async function populate({ room, origin, signal }: VerifyContext): Promise<void> {
  if (room && !room.isPopulated) await room.furnish({ trustIgnored: origin !== undefined, signal });
}

async function expectationsFor({ bar, room }: VerifyContext, { rolls }: Baseline): Promise<Expectations> {
  const stored = await bar.files.store.getRecord(rolls, Expectations);
  if (!room) return stored;
  return { ...stored, pinnedEnv: withValues(stored.pinnedEnv, (text) => room.relocation.text(text)) };
}
