import assert from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { mock } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { RunEvent } from "../../packages/core/src/index.ts";
import { spendOf } from "../../packages/core/src/state/calls.ts";
import { created } from "../../packages/core/test/facts.ts";
import { driveRun } from "../../packages/engine/src/loop/drive-run.ts";
import { recover } from "../../packages/engine/src/loop/recovery.ts";
import { leave } from "../../packages/runs/src/control/messages.ts";
import { Journal } from "../../packages/runs/src/log/journal.ts";
import { type FoldedLog, readLog } from "../../packages/runs/src/log/read-log.ts";
import { controlFolder } from "../../packages/workspace/src/state/layout.ts";
import { Audit } from "./audit.ts";
import { contextIn } from "./model/context.ts";
import { Disk, type Fault } from "./model/disk.ts";
import { World } from "./model/world.ts";
import { answers, beforeResume, editFile } from "./user.ts";

/** A fault of the disk, or Ctrl-C after this many steps. */
export type Mishap = Fault | { kind: "interrupt"; at: number };

/** Stops that say nothing against the work. */
const BLAMELESS = ["interrupted", "internal-error", "blocked"];
/** Once nothing goes wrong any more. Each question to the operator may take one. */
const MOST_KIND_STOPS = 12;

/** Plays a seed's run to DONE, one process after another. The first ones each meet one of `mishaps`. */
export async function simulate(seed: number, mishaps: Mishap[], folder: string) {
  const world = new World(seed);
  const audit = new Audit(world);
  world.audit = audit;
  const played = { script: world.script, log: audit.log, processes: 0, error: undefined };
  try {
    for (let life = 0, kindStops = 0, log: FoldedLog; ; life += 1) {
      const isKind = world.harshSteps <= 0 && life >= mishaps.length;
      played.processes += 1;
      log = await live(world, { folder, logPath: path.join(folder, "log.jsonl") }, log, mishaps[life]);
      const { state } = log;
      audit.atRest();
      if (world.script.temper === "quiet") audit.eachTurnOnce(state);
      if (state.status === "done") return played;
      const { code = "interrupted" } = state.stop?.reason ?? {};
      assert(world.script.temper === "harsh" || BLAMELESS.includes(code), `a run in a kind world stopped as ${code}`);
      // The bar is at fault, and no resume can change that.
      if (code === "contract-unsound") return played;
      kindStops += isKind ? 1 : 0;
      assert(kindStops < MOST_KIND_STOPS, `no resume gets past ${code}`);
      world.harshSteps -= 5;
    }
  } catch (error) {
    return { ...played, error };
  }
}

/** One process, from its start or resume to its end or death. Returns what its log then folds to. */
async function live(world: World, location, log: FoldedLog | undefined, mishap?: Mishap) {
  const { audit, truth, dice } = world;
  const disk = new Disk(location.logPath, mishap?.kind === "interrupt" ? undefined : mishap, (line) =>
    audit.durable(JSON.parse(line).event),
  );
  const unbooked = truth.tokens - audit.tokens;
  const interrupt = new AbortController();
  const unmount = disk.mount();
  mock.timers.enable({ apis: ["Date", "setTimeout", "setInterval"], now: (audit.log.at(-1)?.at ?? 0) + 1000 });
  let isOver = false;
  try {
    audit.errors.length = 0;
    const { run, resume } = open(world, location, log, interrupt.signal);
    (resume ? recover(run, resume) : Promise.resolve())
      .then(() => driveRun(run))
      .catch((error) => audit.errors.push(error))
      .finally(() => (isOver = true));
    for (let steps = 1; ; steps += 1) {
      await settle();
      if (audit.failure) throw audit.failure;
      if (isOver || disk.isDead) break;
      assert(world.waiting.length > 0, "the engine waits, and no step is under way");
      if (mishap?.kind === "interrupt" && steps === mishap.at) interrupt.abort();
      if (world.mishap(0.01)) editFile(world, "mine.txt");
      if (world.mishap(0.005)) sendNote(world, location);
      world.harshSteps -= 1;
      if (dice.chance(0.3)) mock.timers.tick(dice.int(1, 600));
      if (!disk.isDead) world.waiting.splice(dice.int(0, world.waiting.length - 1), 1)[0]?.();
    }
    await settle();

    const { state, end } = readLog(location.logPath);
    assert.equal(end.lines, audit.log.length + 1, "7: the log is not what was made durable");
    assert.equal(spendOf(state).tokens, audit.tokens, "logged spend was lost, or counted twice");
    if (disk.isDead) return { state, end };
    const [error] = audit.errors.filter(({ code }) => code !== "ENOSPC");
    if (error) throw error;
    assert.equal(world.waiting.length, 0, "a step outlived its run");
    assert.equal(
      JSON.stringify(state),
      JSON.stringify(run.state),
      "1: the log folds to another state than the run had",
    );
    if (disk.wasFull) return { state, end };
    assert.notEqual(state.status, "running", "the run is neither over nor owed anything");
    assert.equal(truth.tokens - audit.tokens, unbooked, "spend was lost, and not by a crash");
    return { state, end };
  } finally {
    unmount();
    mock.timers.reset();
    world.waiting = [];
  }
}

function open(world: World, location, log: FoldedLog | undefined, signal: AbortSignal) {
  const { audit, script } = world;
  fs.rmSync(controlFolder(location), { recursive: true, force: true });
  const first = {
    ...created([script.main], script.settings),
    project: { root: "folder", folder: "", isRepository: false },
    inFolder: script.inFolder,
    plan: script.isPlanGiven ? script.plan : undefined,
  };
  const journal = log ? Journal.reopen(location.logPath, log) : Journal.create(location.logPath, RunEvent.parse(first));
  // Frozen objects are slow, so only some processes have them.
  const keep = audit.log.length % 16 === 1 ? frozen : (state) => state;
  let before = keep(journal.state);
  const onProgress = ({ type, event, command, state }) => {
    try {
      if (type === "command") audit.commandStarted(command, state);
      if (type !== "event") return;
      audit.heard(event, before, state);
      before = keep(state);
    } catch (error) {
      audit.failure ??= error;
    }
  };
  world.run = contextIn(world, { location, journal, host: { signal, onProgress, ...answers(world) } });
  return { run: world.run, resume: log && beforeResume(world, log.state) };
}

function sendNote(world: World, location) {
  const request = { type: "note", text: world.word("advice"), candidates: world.dice.pick(undefined, 1, 2) };
  leave(path.join(controlFolder(location), "note.request"), request);
}

/** So that a reducer that changes its input throws. */
function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(Object.freeze(value))) frozen(part);
  return value;
}
