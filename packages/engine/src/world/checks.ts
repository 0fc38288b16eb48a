import path from "node:path";
import type { LadderResult, ObjectId, RungResult, TaskState } from "@twokey/core";
import { type Baseline, firstNotGreen, required, scopeOf } from "@twokey/core/internal";
import { dropLinks } from "@twokey/sandbox/internal";
import { jobEnv, outputsOf } from "@twokey/spawn/internal";
import { type Bar, runLadder, takeBaseline, type VerifyContext } from "@twokey/verify";
import { checkMerge, ruleOutChance } from "@twokey/verify/internal";
import { type CleanRoom, lendTree } from "@twokey/workspace";
import { taskFolder } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { CheckPort, LadderOptions, SealedTask } from "../context/ports.ts";

/** These only look at the tree, so nothing that runs beside them can turn them red. */
const RUNS_NOTHING: readonly RungResult["kind"][] = ["scope", "artifact", "output", "tripwire", "evidence", "secret"];
const CONTENTION = /EADDRINUSE|already in use|\block(?:ed)?\b|\bbusy\b|(?:file|already) exists/i;

/** What the checks did when a draft was tried. */
const triedDrafts = new WeakMap<Bar, Baseline>();

/** Sets out the ladder's needs for a task, in a room that is the task's until `use` ends. */
export async function withVerifyContext<Result>(
  run: RunContext,
  sealed: SealedTask,
  { step, signal }: { step: string; signal: AbortSignal },
  use: (context: VerifyContext, room: CleanRoom) => Promise<Result>,
): Promise<Result> {
  const { task, start, bar } = sealed;
  const origin = task.child && (await run.sealed()).bar;
  const ownBase = await run.ownBase(sealed);
  const { inFolder, ancestry } = run.state;
  return run.ports.checkouts.inRoom(sealed, (room) => {
    signal.throwIfAborted();
    const context: VerifyContext = {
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
    return use(context, room).finally(
      () => run.sandbox && task.contract.job && dropLinks(taskFolder(run.location, task.id)),
    );
  });
}

/** The checks of a playbook's task are sent to its folder, as its body is. */
function confineFor(run: RunContext, { id, contract }: TaskState): VerifyContext["confine"] {
  const { sandbox } = run;
  const jobFolder = contract.job ? [taskFolder(run.location, id)] : [];
  return sandbox && ((place) => sandbox.forCommand({ ...place, writable: [...(place.writable ?? []), ...jobFolder] }));
}

/** The checks on the start tree. A draft that was tried and then sealed unchanged is not run twice. */
export async function baselineOf(run: RunContext, sealed: SealedTask, signal: AbortSignal): Promise<Baseline> {
  const { task, start, bar } = sealed;
  const tried = takeTried(bar);
  if (tried) return tried;
  if (!task.child) await run.ports.checkouts.thawHome();
  const baseline = await withVerifyContext(
    run,
    sealed,
    { step: task.seal ? "baseline" : "draft", signal },
    async (context) => {
      const take = () => run.schedulers.checks.confirmed(() => takeBaseline(context), mayHaveMetAnother);
      if (context.room) return take();
      return lendTree(run.worktree, { start, own: await run.worktree.snapshot(start), lent: start.tree }, take);
    },
  );
  if (!task.seal) triedDrafts.set(bar, baseline);
  return baseline;
}

/** A task's ladder on a tree. With `isMerged`, the tree holds other tasks' work too, so scope is not its to keep. */
export async function climb(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  { signal, isMerged, outputs }: LadderOptions,
): Promise<LadderResult> {
  const { baseline, probes } = sealed.task;
  const isSuspect = (ladder: LadderResult) =>
    !ladder.proposals && !RUNS_NOTHING.includes(firstNotGreen(ladder)?.kind ?? "scope");
  // A merged tree holds every task's amendments.
  const allowances = run.state.tasks.flatMap(({ amending }) => amending.allowances);
  return withVerifyContext(run, sealed, { step: isMerged ? "merged" : "checks", signal }, (context) => {
    const held = isMerged
      ? { ...context, scope: undefined, isMerged, allowances, outputs: outputs ?? context.outputs }
      : context;
    const amongChecks = () =>
      run.schedulers.checks.confirmed(() => runLadder(held, required(baseline), tree, probes), isSuspect);
    return run.schedulers.turns.confirmed(amongChecks, ({ rungs }) => rungs.some(speaksOfContention));
  });
}

export function rerun(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  { ladder, signal }: { ladder: LadderResult; signal: AbortSignal },
): Promise<LadderResult> {
  const { baseline, probes: appended } = sealed.task;
  return withVerifyContext(run, sealed, { step: "rerun", signal }, (context) => {
    const again = () => ruleOutChance(context, required(baseline), tree, { ladder, appended });
    return run.schedulers.checks.confirmed(again, (result) => firstNotGreen(result) !== undefined);
  });
}

export function checkMergedTree(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  signal: AbortSignal,
): Promise<RungResult[]> {
  const { baseline, attempt } = sealed.task;
  return withVerifyContext(run, sealed, { step: "merged", signal }, (context) =>
    checkMerge(context, required(baseline), tree, required(attempt?.ladder)),
  );
}

export async function runHalting(
  run: RunContext,
  sealed: SealedTask,
  { timeoutMs, isSettled, signal }: Parameters<CheckPort["halting"]>[1],
): Promise<readonly RungResult[]> {
  const { rungs } = await withVerifyContext(run, sealed, { step: "halting", signal }, (context) =>
    run.schedulers.checks.confirmed(
      () => takeBaseline({ ...context, timeoutMs: timeoutMs ?? context.timeoutMs }),
      (baseline) => !isSettled(baseline.rungs),
    ),
  );
  return rungs;
}

/** The baseline of a draft that has been tried. It serves once. */
export function takeTried(bar: Bar): Baseline | undefined {
  const tried = triedDrafts.get(bar);
  triedDrafts.delete(bar);
  return tried;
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
