import {
  type Baseline,
  firstNotGreen,
  type LadderResult,
  type ObjectId,
  type Probe,
  type RungResult,
} from "@twokey/core";
import { type CleanRoom, lendTree, type TreeChange } from "@twokey/workspace";
import { type Bench, inferSetupIn, Session } from "./bench.ts";
import { Expectations } from "./expectations.ts";
import { sealedTree } from "./protection/sealed-tree.ts";
import { type CheckRun, runChecks } from "./roll-call/checks.ts";
import { testEdits } from "./roll-call/test-files.ts";
import { refusal, toRung } from "./rungs/command.ts";
import { dependencyKey } from "./setup/install.ts";
import { localTools, machineChanges, surveyMachine } from "./setup/machine.ts";

interface Climb extends Bench {
  baseline: Baseline;
  expectations: Expectations;
  delivered: ObjectId;
  /** How the delivered tree differs from the start tree. */
  changes: readonly TreeChange[];
}

interface Version {
  against: RungResult["against"];
  tree: ObjectId;
}

/** The name of an install that never finished, which no tree's dependencies match. */
const UNFINISHED = "unfinished";

/**
 * Judges a snapshot. The checks run with the protected files of Seal, and then once more on the tree as delivered
 * if that differs. Throws only when cancelled, or when git or the disk fails.
 */
export async function runLadder(
  bench: Bench,
  baseline: Baseline,
  delivered: ObjectId,
  appended: readonly Probe[] = [],
): Promise<LadderResult> {
  const { bar, start, room } = bench;
  bar.files.forgetTexts();
  const [expectations, changes] = await Promise.all([
    bar.files.store.getRecord(baseline.rolls, Expectations),
    bar.files.store.changes(start.tree, delivered),
  ]);
  const climb: Climb = { ...bench, baseline, expectations, delivered, changes };
  const { tree: sealed, protectedEdits } = await sealedTree(bar, delivered, changes);
  const versions: Version[] = [{ against: "sealed", tree: sealed }];
  if (sealed !== delivered) versions.push({ against: "delivered", tree: delivered });

  const ladder: LadderResult = { rungs: [], protectedEdits, renamedTests: [], replayed: appended.length || undefined };
  if (room && !room.isFurnished) await room.furnish({ trustIgnored: false, signal: bench.signal });
  for (const version of versions) {
    const run = await (room ? room.visit(() => inRoom(climb, room, version)) : inPlace(climb, version));
    ladder.rungs.push(...run.rungs);
    if (firstNotGreen(run)) return ladder;
    ladder.renamedTests.push(...run.renamedTests);
    // The baseline heard nothing of the sealed tests that did not load, or that came after its first failure.
    climb.expectations = { ...expectations, rolls: run.rolls };
  }
  // Green counts only on the machine that the baseline ran on.
  const paths = await tamperedPaths(climb);
  const command = ladder.rungs.at(-1)?.command ?? "";
  if (paths.length > 0)
    ladder.rungs.push(refusal({ kind: "command", command, against: "sealed" }, { code: "machine-changed", paths }));
  return ladder;
}

async function inRoom(climb: Climb, room: CleanRoom, version: Version): Promise<CheckRun> {
  const { bar, start, delivered, expectations } = climb;
  const changes = version.tree === delivered ? climb.changes : await bar.files.store.changes(start.tree, version.tree);
  await room.hold(version.tree, changes);
  const session = await Session.inRoom(climb, room, expectations.pinnedEnv);
  const setup = await install(climb, room, session, { ...version, changes });
  if (setup && setup.status !== "pass") return { rungs: [setup], renamedTests: [], rolls: [] };
  const run = await check(climb, session, version, changes);
  return setup ? { ...run, rungs: [setup, ...run.rungs] } : run;
}

function inPlace(climb: Climb, version: Version): Promise<CheckRun> {
  const { bar, worktree, start, delivered, expectations } = climb;
  return lendTree(worktree, { start, own: delivered, lent: version.tree }, async () => {
    const session = await Session.inPlace(climb, version.tree, expectations.pinnedEnv);
    return check(climb, session, version, await bar.files.store.changes(start.tree, version.tree));
  });
}

function check(
  { bar, baseline, expectations }: Climb,
  session: Session,
  { against }: Version,
  changes: readonly TreeChange[],
): Promise<CheckRun> {
  const standard = { bar, rolls: expectations.rolls, build: baseline.build };
  return runChecks(session, standard, { against, edits: () => testEdits(bar, changes) });
}

/** Runs setup again if the tree's manifests or lockfiles ask for other dependencies than the room has. */
async function install(
  { bar, expectations, signal, changes: deliveredChanges }: Climb,
  room: CleanRoom,
  session: Session,
  { against, tree, changes }: Version & { changes: readonly TreeChange[] },
): Promise<RungResult | undefined> {
  const key = await dependencyKey(bar.files, deliveredChanges, bar.contract.setup);
  if (room.installedFor === key && !expectations.setupEveryTime) return undefined;
  if (room.installedFor !== key) await room.beginInstall(signal);
  const command = bar.contract.setup ?? (await inferSetupIn(room, bar, changes, { onlyMissing: key === "" }));
  if (command === undefined) {
    await room.finishInstall(key);
    return undefined;
  }

  const execution = await session.run({ kind: "setup", command, against });
  const programs = localTools(bar.trace, room.root, expectations.machine).filter(
    (name) => !expectations.localTools.includes(name),
  );
  const rung = toRung(
    execution,
    execution.fault ?? (programs.length > 0 ? { code: "runner-replaced", programs } : undefined),
  );
  // With the sealed manifests, an inferred setup that fails is not the worker's doing: the baseline did without it too.
  const isExcused = rung.status !== "pass" && key === "" && bar.contract.setup === undefined;
  await room.finishInstall(rung.status === "pass" || isExcused ? key : UNFINISHED);
  if (!expectations.setupEveryTime) await room.hold(tree, changes);
  return isExcused ? undefined : rung;
}

async function tamperedPaths({ bar, room, expectations }: Climb): Promise<string[]> {
  const now = surveyMachine(bar.trace, room?.root ?? bar.project.root, expectations.pinnedEnv.PATH ?? "");
  return [...machineChanges(expectations.machine, now), ...((await room?.foreignWrites()) ?? [])];
}
