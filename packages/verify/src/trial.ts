import path from "node:path";
import {
  type Baseline,
  checksOf,
  type Divergence,
  firstNotGreen,
  type LadderResult,
  type ObjectId,
  type RungResult,
} from "@twokey/core";
import type { CleanRoom } from "@twokey/workspace";
import { type Bench, Session } from "./bench.ts";
import { Expectations } from "./expectations.ts";
import { toRung } from "./rungs/command.ts";
import { metricRung } from "./rungs/metric.ts";
import { smokeRung } from "./rungs/smoke.ts";
import { startFault } from "./rungs/start-fault.ts";
import { build, whileGreen } from "./stage.ts";
import { outcomesAtSeal } from "./suite/check-run.ts";
import { runCommands } from "./suite/tree-run.ts";

const MOST_PATHS = 20;
/** The other rungs either run nothing, or need files that must stay out of the user's folder. */
const TRIED: readonly RungResult["kind"][] = ["setup", "build", "command", "smoke", "metric"];

/**
 * Runs the checks once in the user's own folder, to learn whether a red result is the clean room's fault.
 * `red` is the ladder that the run is about to stop on; without one, the baseline is what is tried.
 */
export async function tryInPlace(
  bench: Bench & { room: CleanRoom },
  baseline: Baseline,
  red?: LadderResult,
): Promise<Divergence | undefined> {
  const { bar, worktree, start, room } = bench;
  const stop = red && firstNotGreen(red);
  // A second measurement may differ by chance, which says nothing about the room.
  if (stop && (!TRIED.includes(stop.kind) || stop.fault?.code === "out-of-range" || stop.repeat)) return undefined;
  const expectations = await bar.files.store.getRecord(baseline.rolls, Expectations);
  const { holdout } = expectations;
  // The room may have been removed since the ladder ran.
  if (!room.isFurnished) await room.furnish({ trustIgnored: false, signal: bench.signal });
  const tree = await (red ? worktree.snapshot(start) : worktree.snapshotNearStart(start));
  const leftOut = await worktree.leftOut(start, tree);
  const ignoredPaths = await room.differingFrom(leftOut);
  const session = await Session.inPlace(bench, tree, {}, leftOut);
  try {
    const differing = await (stop
      ? greenInPlace(bench, session, { expectations, baseline }, stop, tree)
      : furtherInPlace(bench, session, baseline));
    const protectedEdits = red?.protectedEdits.slice(0, MOST_PATHS) ?? [];
    return differing && { command: differing.command, protectedEdits, ignoredPaths: ignoredPaths.slice(0, MOST_PATHS) };
  } finally {
    await undoFootprint(bench, tree, red ? [] : (holdout?.footprint ?? []));
  }
}

async function greenInPlace(
  { bar, start }: Bench,
  session: Session,
  { expectations, baseline }: { expectations: Expectations; baseline: Baseline },
  stop: RungResult,
  tree: ObjectId,
): Promise<RungResult | undefined> {
  const { store } = bar.files;
  const against = "delivered";
  const metric = checksOf(bar.contract, "metric").find(({ run }) => run === stop.command);
  const rungs = await whileGreen(
    [],
    [
      () => build(baseline.build, { session, against }),
      async () => {
        if (stop.kind === "smoke") return smokeRung(session, stop.command, against);
        if (stop.kind === "metric" && metric) return metricRung(session, metric, against);
        const atSeal = await outcomesAtSeal(bar, baseline, expectations);
        const plan = { atSeal, rolls: expectations.rolls, goesOn: false, mayStay: () => false };
        const changes = await store.changes(start.tree, tree);
        return (await runCommands({ bar }, plan, { session, against, changes })).map(({ rung }) => rung);
      },
    ],
  );
  // With no command to try, nothing has done better here.
  return rungs.length === 0 || firstNotGreen({ rungs }) ? undefined : stop;
}

/** The first check that showed no test in the room and gets further here. */
async function furtherInPlace(
  { bar }: Bench,
  session: Session,
  { rungs, build: command }: Baseline,
): Promise<RungResult | undefined> {
  const testsRun = ({ tests }: RungResult) => (tests ? tests.passed + tests.failed : 0);
  const suspects = rungs.filter(
    (rung) => rung.kind === "command" && rung.fault && rung.fault.code !== "timeout" && testsRun(rung) === 0,
  );
  // Without a fresh build, stale output would be what gets further.
  if (firstNotGreen({ rungs: await build(command, { session, against: "delivered" }) })) return undefined;
  for (const inRoom of suspects) {
    const execution = await session.run(
      { kind: "command", command: inRoom.command, against: "delivered" },
      { findReports: true },
    );
    const here = toRung(execution, startFault(execution, bar));
    const startsOnlyHere = inRoom.fault?.code === "cannot-start" && here.fault?.code !== "cannot-start";
    if (here.status === "pass" || testsRun(here) > 0 || startsOnlyHere) return inRoom;
  }
  return undefined;
}

/**
 * Takes back what the checks wrote in the user's folder. The user may have been editing meanwhile, so only paths
 * that the same checks also wrote in the room are touched, and what they held stays in the store.
 */
async function undoFootprint(
  { worktree, start, room }: Bench & { room: CleanRoom },
  before: ObjectId,
  cleared: readonly string[],
): Promise<void> {
  const back = await worktree.store.changes(await worktree.snapshot(start), before);
  if (back.length === 0) return;
  const { changed, added } = await room.footprint();
  const written = new Set([...changed, ...added, ...cleared]);
  const isWritten = (file: string): boolean =>
    written.has(file) || (file.includes("/") && isWritten(path.posix.dirname(file)));
  await worktree.store.write(
    worktree.project.root,
    back.filter((change) => isWritten(change.path)),
  );
}
