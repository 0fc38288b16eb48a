import { withLandedLeave } from "../policy/arbitration.ts";
import { afterLandingOf, holdingNotes, tasksWithWork } from "../policy/board.ts";
import { isBeforeSeal } from "../policy/drafting.ts";
import { afterBody, startParent, withBatch } from "../policy/parent.ts";
import { afterReturn, reopen } from "../policy/reopening.ts";
import type { EventOf, WaveEvent } from "../schema/events.ts";
import { MAIN_TASK, type TaskId } from "../schema/ids.ts";
import type { Posted } from "../schema/note.ts";
import type { RetryReason } from "../schema/retry-reason.ts";
import { hasBothKeys } from "../state/keys.ts";
import { type Attempt, type Child, type Merge, NO_STREAK, type RunState, type TaskState } from "../state/state.ts";
import { firstPhase, newChild } from "./task-reducer.ts";
import { revise } from "./vote-reducer.ts";

// A plan's task:  waiting -> (its own loop, in a checkout) -> both keys -> landed.
// A retry sends it back to waiting, and a failure leaves it where it is until a resume.

/** While the plan's tasks work, a waiver or a resume may move the main task on, about a tree that is out of date. */
const BEFORE_ACCEPTANCE: readonly TaskState["phase"][] = ["deciding", "verifying", "reviewing"];

export function canLand(task: TaskState): boolean {
  return task.child?.isRunning === true && task.phase === "deciding" && hasBothKeys(task) && !task.mail.owes;
}

/** Returns undefined for an event that cannot happen now. */
export function applyToWave(run: RunState, merge: Merge, event: WaveEvent): RunState | undefined {
  if (event.type === "acceptance.returned") {
    const acceptance = run.tasks.find(({ id }) => id === event.task);
    return acceptance && afterReturn(run, merge, acceptance);
  }
  if (merge.phase === "accepting") return undefined;
  if (event.type === "merge.landed") return afterLanding(run, merge, event);
  if (event.type === "merge.synced") return afterSync(run, merge, event);
  if (event.type === "batch.revised") {
    const isWaiting = run.tasks.some(
      ({ id, phase, parent }) => id === event.task && phase === "waiting" && parent?.digest,
    );
    const tasks = isWaiting ? withBatch(run.tasks, event.task, event.batch, newChild) : undefined;
    const isOrphan = ({ addressee }: Posted) => event.batch.withdrawn.includes(addressee);
    const board = run.board.map((note) =>
      isOrphan(note) ? { ...note, addressee: MAIN_TASK, holds: undefined } : note,
    );
    return tasks && { ...run, tasks, board };
  }
  const before = run.tasks.find(({ id }) => id === event.task);
  const after = before && advance(run, merge, before, event);
  if (!after) return undefined;
  return {
    ...run,
    merge: { ...merge, phase: event.type === "acceptance.opened" ? "accepting" : "running" },
    tasks: run.tasks.map((task) => (task === before ? after : task)),
  };
}

function advance(
  { tasks, board, away }: RunState,
  merge: Merge,
  task: TaskState,
  event: Exclude<Extract<WaveEvent, { task: TaskId }>, EventOf<"batch.revised" | "acceptance.returned">>,
): TaskState | undefined {
  const { child, phase } = task;
  const unlanded = () => new Set(tasks.filter((one) => one.child && one.phase !== "done").map(({ id }) => id));
  if (event.type === "acceptance.opened")
    return !child && BEFORE_ACCEPTANCE.includes(phase) && unlanded().size === 0
      ? openAcceptance(withLandedLeave(task, tasks), event, tasksWithWork(board).has(task.id))
      : undefined;
  if (event.type === "task.reopened")
    return child && phase === "done" && tasksWithWork(board).has(task.id) ? reopen(task) : undefined;
  if (!child || phase === "done") return undefined;
  if (event.type === "task.started") {
    const awaited = unlanded();
    const isReady = !child.isRunning && !child.failure && !task.dependsOn.some((id) => awaited.has(id));
    if (isReady && away.some((step) => step.task === task.id)) return { ...task, child: { ...child, isRunning: true } };
    return isReady ? start(withLandedLeave(task, tasks), child, merge) : undefined;
  }
  // Another machine finds that a turn cannot start only after it has been logged as started.
  if (
    event.type === "task.failed" &&
    child.isRunning &&
    phase === "working" &&
    away.some((step) => step.task === task.id)
  )
    return { ...task, phase: "deciding", openCalls: [], child: { ...child, isRunning: false, failure: event.reason } };
  if (!child.isRunning || phase === "working" || phase === "competing") return undefined;
  if (event.type === "task.failed") return { ...task, child: { ...child, isRunning: false, failure: event.reason } };
  if (event.type === "task.paused") {
    if (phase !== "deciding" || holdingNotes(board, task.id).length === 0) return undefined;
    return { ...task, streak: NO_STREAK, mail: { ...task.mail, owes: "turn" }, child: { ...child, isRunning: false } };
  }
  const reason = event.setback;
  // With nothing new to merge, another try would start from the same tree. The red check goes to its worker instead.
  if (reason.code === "red-after-merge" && child.fork?.tree === merge.tree && task.attempt?.ladder) {
    const ladder = { ...task.attempt.ladder, rungs: [...task.attempt.ladder.rungs, reason.rung] };
    return revise(task, { ...task.attempt, ladder, reviews: [] });
  }
  return redo(task, child, reason);
}

/** A task that is between two turns takes its work along to the merged tree, where what it lacked may be by now. */
function start(task: TaskState, before: Child, merge: Merge): TaskState {
  const child = { ...before, isRunning: true, landedBefore: before.landedBefore ?? merge.landings.length };
  const { phase, base, tree, seal, attempt } = task;
  if (phase === "waiting") {
    const forked = { ...task, child: { ...child, fork: { tree: merge.tree } } };
    return startParent(forked) ?? { ...forked, phase: seal ? "sealing" : firstPhase(task) };
  }
  if (isBeforeSeal(task)) return { ...task, child: { ...child, fork: { ...child.fork, tree: merge.tree } } };
  const isBetweenTurns = (phase === "preparing" || phase === "deciding") && !hasBothKeys(task);
  const isRevived = !isBetweenTurns && phase !== "competing";
  if (isRevived && attempt?.earlierFork) return backToFork({ ...task, child }, attempt, attempt.earlierFork);
  if (!isBetweenTurns || !child.fork || child.fork.tree === merge.tree || !base || !tree) return { ...task, child };
  return {
    ...task,
    phase: "sealing",
    attempt: attempt && { ...attempt, earlierFork: attempt.earlierFork ?? { tree: child.fork.tree, base } },
    child: { ...child, fork: { tree: merge.tree, carried: { from: base, to: tree } } },
  };
}

/** A waiver or a resume has given an old tree another chance. Against a later fork, it would undo all that came between. */
function backToFork(task: TaskState, attempt: Attempt, { tree, base }: NonNullable<Attempt["earlierFork"]>): TaskState {
  return {
    ...task,
    phase: task.phase === "preparing" ? "deciding" : task.phase,
    base,
    tree: attempt.tree,
    attempt: { ...attempt, earlierFork: undefined },
    child: task.child && { ...task.child, fork: { tree } },
  };
}

function redo(task: TaskState, child: Child, reason: RetryReason): TaskState {
  const { base: from, tree: to } = task;
  return {
    ...task,
    phase: "waiting",
    iterations: 0,
    streak: NO_STREAK,
    attempt: undefined,
    baseline: undefined,
    ballot: undefined,
    session: undefined,
    base: undefined,
    tree: undefined,
    resumedOn: undefined,
    hint: from && to ? { from, to, reason } : undefined,
    child: {
      ...child,
      isRunning: false,
      isAlone: true,
      fork: undefined,
      health: [],
      retries: [...child.retries, reason],
      earlierIterations: child.earlierIterations + task.iterations,
    },
  };
}

function afterLanding(
  run: RunState,
  merge: Merge,
  { tasks: ids, tree, rechecked }: EventOf<"merge.landed">,
): RunState | undefined {
  const landing = run.tasks.filter((task) => ids.includes(task.id) && canLand(task));
  if (landing.length !== ids.length) return undefined;
  // A merge is never trusted: each task's checks have passed on this very tree, before its review or since.
  const isUnchecked = ({ id, attempt, parent, machine }: TaskState) =>
    (attempt?.tree !== tree || machine !== undefined) && !rechecked.includes(id) && parent?.stage !== "body";
  if (landing.some(isUnchecked)) return undefined;
  let tasks: TaskState[] | undefined = run.tasks.map((task) => (landing.includes(task) ? landed(task) : task));
  for (const { id, attempt } of landing) if (attempt?.batch) tasks &&= withBatch(tasks, id, attempt.batch, newChild);
  const changeOf = (id: TaskId) => {
    const { child, attempt } = landing.find((task) => task.id === id) ?? {};
    return child?.fork && attempt && { from: child.fork.tree, to: attempt.tree };
  };
  const landings = [...merge.landings, ...ids.map((task) => ({ task, rechecked, change: changeOf(task) }))];
  const board = landing.reduce(afterLandingOf, run.board);
  return tasks && { ...run, tasks, board, merge: { ...merge, tree, landings } };
}

function landed(task: TaskState): TaskState {
  if (task.parent?.stage === "body") return afterBody(task, task.parent);
  return { ...task, phase: "done", child: task.child && { ...task.child, isRunning: false } };
}

function afterSync(
  run: RunState,
  merge: Merge,
  { tree, folder, replaced, returned }: EventOf<"merge.synced">,
): RunState {
  const tasks = run.tasks.map((task) => {
    const paths = returned.find((one) => one.task === task.id)?.paths;
    if (!paths || !task.child || task.phase !== "done") return task;
    return redo(task, { ...task.child, landedBefore: undefined }, { code: "collision", paths });
  });
  const applied = replaced ? merge.landings.length : merge.applied;
  const landings = merge.landings.map((landing, place) =>
    place >= merge.applied && returned.some(({ task }) => task === landing.task)
      ? { ...landing, change: undefined }
      : landing,
  );
  return { ...run, tasks, merge: { ...merge, tree, folder, applied, landings, isStale: false } };
}

/** Acceptance verifies first, unless a note asks for its worker: the tasks' work stands in for a turn. */
function openAcceptance(task: TaskState, { tree }: EventOf<"acceptance.opened">, hasMail: boolean): TaskState {
  const { iterations: iteration, waived } = task;
  const isAgain = task.base !== undefined;
  const attempt: Attempt = {
    iteration,
    turn: { status: "completed" },
    tree,
    // The owners of its findings have changed nothing.
    idle: isAgain && tree === task.attempt?.tree,
    reviews: [],
    waived,
    rechecks: 0,
  };
  return {
    ...task,
    phase: hasMail ? "deciding" : "verifying",
    base: tree,
    tree,
    attempt,
    streak: isAgain ? { ...NO_STREAK, attempts: [...task.streak.attempts, attempt] } : NO_STREAK,
    ballot: undefined,
  };
}
