import type { ObjectId, RungResult } from "@twokey/core";
import { type Baseline, firstNotGreen } from "@twokey/core/internal";
import { type CleanRoom, lendTree, type TreeChange } from "@twokey/workspace";
import type { Expectations } from "../expectations.ts";
import type { VerifyContext } from "./context.ts";
import { dependenciesOf, inferSetupIn } from "./dependencies.ts";
import { toRung } from "./execute.ts";
import { localTools } from "./machine.ts";
import { Session } from "./session.ts";

/** One run of the ladder. */
export interface Climb extends VerifyContext {
  baseline: Baseline;
  expectations: Expectations;
  delivered: ObjectId;
  /** How the delivered tree differs from the start tree. */
  changes: readonly TreeChange[];
}

export interface Version {
  against: RungResult["against"];
  tree: ObjectId;
}

/** A tree that is set out in the room, or in the user's folder, for commands to run on. */
export interface Stage extends Version {
  session: Session;
  /** How the tree differs from the start tree. */
  changes: readonly TreeChange[];
  /** Present if setup had to run. */
  setup?: RungResult;
}

/** The name of an install that never finished, which no tree's dependencies match. */
export const UNFINISHED = "unfinished";

export async function onStage<Result>(
  climb: Climb,
  { against, tree }: Version,
  use: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const version = { against, tree };
  const { bar, room, worktree, start, delivered, expectations } = climb;
  const changes = version.tree === delivered ? climb.changes : await bar.files.store.changes(start.tree, version.tree);
  if (!room) {
    return lendTree(worktree, { start, own: delivered, lent: version.tree }, async () =>
      use({ ...version, changes, session: await Session.inPlace(climb, version.tree, expectations.pinnedEnv) }),
    );
  }
  return room.visit(async () => {
    await room.hold(version.tree, changes);
    const stage = { ...version, changes, session: await Session.inRoom(climb, room, expectations.pinnedEnv) };
    return use({ ...stage, setup: await install(climb, room, stage) });
  });
}

/** The rungs that make a stage ready: its setup, and then the build. */
export async function build(
  command: string | undefined,
  { session, setup, against }: Pick<Stage, "session" | "setup" | "against">,
): Promise<RungResult[]> {
  const rungs = setup ? [setup] : [];
  if (command === undefined || firstNotGreen({ rungs })) return rungs;
  return [...rungs, toRung(await session.run({ kind: "build", command, against }))];
}

/** Runs setup again if the tree's manifests or lockfiles ask for other dependencies than the room has. */
async function install(
  climb: Climb,
  room: CleanRoom,
  { session, against, tree, changes }: Stage,
): Promise<RungResult | undefined> {
  const { bar, expectations, signal } = climb;
  const key = await dependenciesOf(climb, climb.delivered, climb.changes);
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
