import type { EventOf, TaskEvent, TaskSpec } from "./events.ts";
import { firstNotGreen, type LadderResult, ladderStatus, reviewStatus } from "./evidence.ts";
import type { ObjectId } from "./ids.ts";
import { hasBothKeys, nextGate } from "./keys.ts";
import { type Attempt, NO_STREAK, type TaskPhase, type TaskState } from "./state.ts";
import { baselineFault } from "./stuck.ts";

/** The phases in which each event can happen. In any other it is refused. */
const HAPPENS_IN: Record<TaskEvent["type"], readonly TaskPhase[]> = {
  "contract.sealed": ["sealing"],
  "task.prepared": ["preparing"],
  "turn.started": ["deciding"],
  "call.metered": ["working", "reviewing"],
  "turn.finished": ["working"],
  "ladder.finished": ["verifying"],
  "review.finished": ["reviewing"],
  "trial.finished": ["deciding"],
  "tree.changed": ["deciding", "verifying", "reviewing"],
  "task.finished": ["deciding"],
};

export function newTask(spec: TaskSpec): TaskState {
  return { ...spec, phase: "sealing", iterations: 0, streak: NO_STREAK, unjudged: [] };
}

/** Returns undefined for an event that cannot happen to this task now. */
export function applyToTask(task: TaskState, event: TaskEvent): TaskState | undefined {
  if (!HAPPENS_IN[event.type].includes(task.phase)) return undefined;
  switch (event.type) {
    case "contract.sealed": {
      const { contractHash, start } = event;
      return { ...task, phase: "preparing", seal: { contractHash, start }, tree: start.tree };
    }
    case "task.prepared":
      return { ...task, phase: "deciding", baseline: event.baseline, trial: undefined };
    case "turn.started":
      return { ...task, phase: "working", openCall: { role: "worker" } };
    case "call.metered":
      return { ...task, openCall: { role: event.role, usage: event.usage } };
    case "turn.finished": {
      // The session itself may be what an agent crashes on: too long, or cut off in the middle of a write.
      const session = event.turn.status === "crashed" ? undefined : (event.session ?? task.session);
      return afterTurn({ ...task, phase: "deciding", tree: event.tree, session, openCall: undefined }, event);
    }
    case "ladder.finished":
      return task.attempt?.tree === event.tree ? withLadder(task, task.attempt, event.ladder) : undefined;
    case "review.finished":
      return afterReview({ ...task, openCall: undefined }, event);
    case "trial.finished":
      return { ...task, trial: { divergence: event.divergence } };
    case "tree.changed":
      return task.attempt && judgeAgain(task, { ...task.attempt, rechecks: task.attempt.rechecks + 1 }, event.tree);
    case "task.finished":
      if (!hasBothKeys(task) || task.attempt?.tree !== event.tree) return undefined;
      return { ...task, phase: "done", unjudged: event.unjudged };
  }
}

/** Goes back to the step that gave no answer, with a clean slate. A note sends the task to its worker first. */
export function resumeTask(task: TaskState, resume: { hasUnreadNote: boolean }): TaskState {
  if (task.phase === "done" || task.phase === "sealing" || task.phase === "preparing") return task;
  const fresh = { ...task, streak: NO_STREAK, openCall: undefined };
  const untouched = !task.attempt && task.phase === "deciding" && task.tree === task.seal?.start.tree;
  if (untouched && (baselineFault(task) || task.trial?.divergence)) return { ...fresh, phase: "preparing" };
  if (task.phase === "working" || resume.hasUnreadNote) return { ...fresh, phase: "deciding" };
  const ladder = task.attempt?.ladder;
  return ladder && ladderStatus(ladder) === "error" ? { ...fresh, phase: "verifying" } : fresh;
}

function afterTurn(task: TaskState, { turn, tree }: EventOf<"turn.finished">): TaskState {
  const idle = tree === (task.attempt?.tree ?? task.seal?.start.tree);
  // A turn that ran out of time may still have done the work, so what it changed is judged.
  const isIteration =
    turn.status === "completed" || turn.status === "blocked" || (turn.status === "timed-out" && !idle);
  if (!isIteration) {
    if (turn.status === "limited") return task;
    return { ...task, streak: { ...task.streak, failedTurns: [...task.streak.failedTurns, turn] } };
  }

  const attempt: Attempt = { iteration: task.iterations + 1, turn, tree, idle, reviews: [], rechecks: 0 };
  const attempts = [...task.streak.attempts, attempt];
  const next = {
    ...task,
    iterations: attempt.iteration,
    attempt,
    trial: undefined,
    streak: { ...NO_STREAK, attempts },
  };
  if (turn.status === "blocked") return next;
  const known = idle ? knownResult(task) : undefined;
  return known ? withLadder(next, attempt, known) : { ...next, phase: "verifying" };
}

/** A tree keeps its result. If it were run again and turned green, the cause would lie outside the work. */
function knownResult({ streak, attempt, baseline }: TaskState): LadderResult | undefined {
  if (attempt) {
    const ladder = streak.attempts.at(-1)?.ladder;
    return ladder && ladderStatus(ladder) !== "error" ? ladder : undefined;
  }
  const red = baseline && firstNotGreen(baseline);
  return red?.status === "fail" ? { rungs: [red], protectedEdits: [], renamedTests: [] } : undefined;
}

function withLadder(task: TaskState, attempt: Attempt, ladder: LadderResult): TaskState {
  const phase = ladderStatus(ladder) === "pass" ? "reviewing" : "deciding";
  return { ...revise(task, { ...attempt, ladder, reviews: [] }), phase };
}

function afterReview(task: TaskState, { tree, gate, review }: EventOf<"review.finished">): TaskState | undefined {
  const { attempt, streak } = task;
  if (attempt?.tree !== tree || gate !== nextGate(task)) return undefined;
  if (review.status === "limited") return task;
  if (review.status !== "answered") {
    return { ...task, streak: { ...streak, failedReviews: [...streak.failedReviews, review] } };
  }
  const answered = { ...task, streak: { ...NO_STREAK, attempts: streak.attempts } };
  const next = revise(answered, { ...attempt, reviews: [...attempt.reviews, { gate, review }] });
  return reviewStatus(review) === "pass" && nextGate(next) ? next : { ...next, phase: "deciding" };
}

function judgeAgain(task: TaskState, attempt: Attempt, tree: ObjectId): TaskState {
  const unjudged = { ...attempt, tree, idle: false, ladder: undefined, reviews: [] };
  return { ...revise(task, unjudged), phase: "verifying", tree, trial: undefined };
}

/** Replaces the latest attempt, in the streak too. */
function revise(task: TaskState, attempt: Attempt): TaskState {
  const earlier = task.streak.attempts.filter(({ iteration }) => iteration !== attempt.iteration);
  return { ...task, attempt, streak: { ...task.streak, attempts: [...earlier, attempt] } };
}
