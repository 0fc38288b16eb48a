import path from "node:path";
import {
  type Baseline,
  firstNotGreen,
  type LadderResult,
  type ObjectId,
  type RungResult,
  type RunState,
  type TaskState,
} from "@twokey/core";
import { type Bench, ruleOutChance, runLadder, takeBaseline } from "@twokey/verify";
import { type CleanRoom, lendTree } from "@twokey/workspace";
import { jobEnv } from "../playbook/desk.ts";
import { outputsOf } from "../playbook/outputs.ts";
import { dropLinks } from "../sandbox/links.ts";
import type { RunContext, SealedTask } from "./context.ts";
import { required } from "./performer.ts";

/** These only look at the tree, so nothing that runs beside them can turn them red. */
const RUNS_NOTHING: readonly RungResult["kind"][] = ["scope", "artifact", "output", "tripwire", "evidence", "secret"];
const CONTENTION = /EADDRINUSE|already in use|\block(?:ed)?\b|\bbusy\b|(?:file|already) exists/i;

/** Sets out the ladder's needs for a task, in a room that is the task's until `use` ends. */
export async function atBench<Result>(
  run: RunContext,
  sealed: SealedTask,
  { step, signal }: { step: string; signal: AbortSignal },
  use: (bench: Bench, room: CleanRoom) => Promise<Result>,
): Promise<Result> {
  const { task, start, bar } = sealed;
  const origin = task.child && (await run.sealed()).bar;
  const ownBase = await run.ownBase(sealed);
  const { inFolder, ancestry } = run.state;
  return run.places.inRoom(sealed, (room) => {
    signal.throwIfAborted();
    const bench: Bench = {
      bar,
      worktree: run.worktree,
      start,
      room: bar.contract.inPlace ? undefined : room,
      isInherited: inFolder && !task.child && ancestry !== undefined,
      inFolder,
      secrets: run.secrets,
      ownBase,
      origin,
      scope: scopeOf(run.state, task),
      rungs: run.host.rungs,
      allowances: task.amending.allowances,
      flaky: task.flaky,
      outputs: outputsOf(run.state, task),
      env: jobEnv(run, task, path.join(room.root, bar.project.folder)),
      confine: confineFor(run, task),
      logFolder: run.outputPath(task.id, step),
      timeoutMs: run.state.settings.verifyTimeoutMs,
      signal,
      onRung: (rung) => run.report({ type: "rung", task: task.id, rung }),
    };
    return use(bench, room).finally(() => run.sandbox && task.contract.job && dropLinks(run.taskFolder(task.id)));
  });
}

/** The checks of a playbook's task are sent to its folder, as its body is. */
function confineFor(run: RunContext, { id, contract }: TaskState): Bench["confine"] {
  const { sandbox } = run;
  const desk = contract.job ? [run.taskFolder(id)] : [];
  return sandbox && ((place) => sandbox.forCommand({ ...place, writable: [...(place.writable ?? []), ...desk] }));
}

/** The checks on the start tree. A draft that was tried and then sealed unchanged is not run twice. */
export async function baselineOf(run: RunContext, sealed: SealedTask, signal: AbortSignal): Promise<Baseline> {
  const { task, start, bar } = sealed;
  const tried = run.tried.get(bar);
  run.tried.delete(bar);
  if (tried) return tried;
  if (!task.child) await run.places.thawHome();
  const baseline = await atBench(run, sealed, { step: task.seal ? "baseline" : "draft", signal }, async (bench) => {
    const take = () => run.floor.confirmed(() => takeBaseline(bench), mayHaveMetAnother);
    if (bench.room) return take();
    return lendTree(run.worktree, { start, own: await run.worktree.snapshot(start), lent: start.tree }, take);
  });
  if (!task.seal) run.tried.set(bar, baseline);
  return baseline;
}

/** A task's ladder on a tree. With `isMerged`, the tree holds other tasks' work too, so scope is not its to keep. */
export async function climb(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  { signal, isMerged, outputs }: Pick<Bench, "signal" | "isMerged" | "outputs">,
): Promise<LadderResult> {
  const { baseline, probes } = sealed.task;
  const isSuspect = (ladder: LadderResult) =>
    !ladder.proposals && !RUNS_NOTHING.includes(firstNotGreen(ladder)?.kind ?? "scope");
  // A merged tree holds every task's amendments.
  const allowances = run.state.tasks.flatMap(({ amending }) => amending.allowances);
  return atBench(run, sealed, { step: isMerged ? "merged" : "checks", signal }, (bench) => {
    const held = isMerged
      ? { ...bench, scope: undefined, isMerged, allowances, outputs: outputs ?? bench.outputs }
      : bench;
    const amongChecks = () => run.floor.confirmed(() => runLadder(held, required(baseline), tree, probes), isSuspect);
    return run.wideFloor.confirmed(amongChecks, ({ rungs }) => rungs.some(speaksOfContention));
  });
}

/** The same ladder, once the sealed tests that it has in question have been run again, alone. */
export function rerun(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  { ladder, signal }: { ladder: LadderResult; signal: AbortSignal },
): Promise<LadderResult> {
  const { baseline, probes: appended } = sealed.task;
  return atBench(run, sealed, { step: "rerun", signal }, (bench) => {
    const again = () => ruleOutChance(bench, required(baseline), tree, { ladder, appended });
    return run.floor.confirmed(again, (result) => firstNotGreen(result) !== undefined);
  });
}

/** Acceptance owns everything, and is held to what any task is forbidden or has delivered. */
export function scopeOf(
  { tasks, merge }: Pick<RunState, "tasks" | "merge">,
  { child, scope, base }: TaskState,
): Bench["scope"] {
  if (!base) return undefined;
  if (child) return scope && { ...scope, base };
  const all = (key: "forbids" | "delivers") => [...new Set(tasks.flatMap((task) => task.scope?.[key] ?? []))];
  return merge && { base, owns: [], forbids: all("forbids"), delivers: all("delivers") };
}

/** A baseline is expected to be red, so it is taken again alone only if it looks as if something was in its way. */
function mayHaveMetAnother({ rungs }: Baseline): boolean {
  return rungs.some(
    (rung) => rung.status === "error" || (rung.status === "fail" && rung.kind === "setup") || speaksOfContention(rung),
  );
}

function speaksOfContention({ status, output }: RungResult): boolean {
  return status === "fail" && CONTENTION.test(`${output?.stdout}${output?.stderr}`);
}
