import { afterApproval, afterArbiter } from "../policy/arbitration.ts";
import { applyToDraft, isBeforeSeal } from "../policy/drafting.ts";
import { afterRuling, newParent } from "../policy/parent.ts";
import { applyToRound, isGreen, newRound, type Resumption, resumeRound } from "../policy/round.ts";
import type { EventOf, TaskEvent, TaskSpec } from "../schema/events.ts";
import { firstNotGreen, type LadderResult, ladderStatus } from "../schema/evidence.ts";
import type { ObjectId } from "../schema/ids.ts";
import type { Plan } from "../schema/plan.ts";
import { hasBothKeys, vetoOf } from "../state/keys.ts";
import { isScripted, resumeScript } from "../state/script.ts";
import { openProposals, settle } from "../state/settle.ts";
import { type Attempt, type Change, NO_STREAK, type TaskPhase, type TaskState } from "../state/state.ts";
import { baselineFault } from "../state/stuck.ts";
import { afterMerge, afterSync, withMergeUntried } from "./merge-reducer.ts";
import { afterVote, afterWaiver, moveOn, revise, withProbes } from "./vote-reducer.ts";

/** More than any sign of being stuck needs. Without a bound, folding a long log would take quadratic time. */
const LONGEST_STREAK = 24;
const MOST_EXCHANGES = 3;

/** The phases in which each event can happen. In any other it is refused. */
const HAPPENS_IN: Record<TaskEvent["type"], readonly TaskPhase[]> = {
  "draft.written": ["drafting"],
  "draft.tried": ["trying"],
  "draft.solved": ["solving"],
  "draft.returned": ["sealing"],
  "draft.edited": ["sealing"],
  "contract.sealed": ["sealing"],
  "task.prepared": ["preparing"],
  "turn.started": ["deciding", "competing"],
  "call.metered": ["drafting", "criticising", "solving", "working", "competing", "reviewing", "deciding"],
  "turn.finished": ["working", "competing"],
  "ladder.finished": ["verifying", "competing"],
  "round.started": ["deciding"],
  "round.finished": ["competing"],
  "round.dropped": ["competing"],
  "review.finished": ["criticising", "reviewing", "deciding"],
  "arbiter.answered": ["deciding", "competing"],
  "amendments.approved": ["deciding"],
  "finding.waived": ["deciding"],
  "trial.finished": ["deciding"],
  "tree.changed": ["deciding", "verifying", "reviewing"],
  "task.finished": ["deciding"],
  "folder.moved": ["deciding"],
  "merge.checked": ["deciding"],
  "folder.synced": ["deciding"],
  "wave.judged": ["halting"],
};

/** A contract that a person gave goes straight to Seal, unless it is to be attacked or is a successor's. */
export function firstPhase({ contract, generate }: TaskSpec, isSuccessor = false): TaskPhase {
  if (generate) return "drafting";
  return (contract.adversarial && !contract.job) || isSuccessor ? "trying" : "sealing";
}

export function newTask(spec: TaskSpec, isSuccessor: boolean): TaskState {
  const { contract } = spec;
  return {
    ...spec,
    phase: firstPhase(spec, isSuccessor),
    drafting: { seed: contract, isAuthors: false, refusals: 0, failures: [], objections: [], feedback: [] },
    iterations: 0,
    streak: NO_STREAK,
    mail: { shown: 0, read: 0 },
    probes: [],
    waived: [],
    amending: { asked: [], allowances: [], failures: [] },
    flaky: [],
    denials: [],
    exchanges: [],
    openCalls: [],
    unjudged: [],
  };
}

/** A task of a plan, or one that is spawned. It waits for the scheduler. */
export function newChild(spec: TaskSpec): TaskState {
  const child = { isRunning: false, isAlone: false, retries: [], earlierIterations: 0, health: [] };
  return { ...newTask(spec, false), phase: "waiting", child, parent: newParent(spec) };
}

/** Returns undefined for an event that cannot happen to this task now. `carried` is the run's. */
export function applyToTask(before: TaskState, event: TaskEvent, carried?: Change): TaskState | undefined {
  if (!HAPPENS_IN[event.type].includes(before.phase)) return undefined;
  const task = {
    ...before,
    openCalls: openCallsAfter(before, event),
    flaky: flakyAfter(before, event),
    denials: denialsAfter(before, event),
  };
  if (event.type === "turn.started" || event.type === "turn.finished" || event.type === "ladder.finished") {
    if (task.round) return inRound(task, task.round, event);
    if (event.candidate !== undefined) return undefined;
  }
  switch (event.type) {
    case "draft.written":
    case "draft.tried":
    case "draft.solved":
    case "draft.returned":
    case "draft.edited":
      // A task that is done again passes Seal again, and the checks that a plan gives were frozen with it.
      if (task.seal || (task.child && !task.generate && event.type === "draft.edited")) return undefined;
      return applyToDraft(task, event);
    case "contract.sealed":
      return task.seal && task.seal.contractHash !== event.contractHash ? undefined : afterSeal(task, event, carried);
    case "task.prepared":
      return afterBaseline({ ...task, phase: "deciding", baseline: event.baseline, hasDiverged: undefined });
    case "turn.started":
      return { ...task, phase: "working", ballot: undefined, parent: task.parent && { ...task.parent, stage: "body" } };
    case "call.metered":
      return task;
    case "turn.finished": {
      // The session itself may be what an agent crashes on: too long, or cut off in the middle of a write.
      const session = event.turn.status === "crashed" ? undefined : (event.session ?? task.session);
      if (isScripted(task) !== (event.script !== undefined)) return undefined;
      const parent = task.parent && { ...task.parent, asksToHalt: event.asksToHalt };
      return afterTurn(
        { ...withProbes(task, event.probes), phase: "deciding", tree: event.tree, session, parent },
        event,
      );
    }
    case "ladder.finished": {
      const { attempt } = task;
      const fits = attempt?.tree === event.tree && isWhole(task, event.ladder);
      // A spawner's bar is an accepted batch.
      const lacksBatch = task.parent?.stage === "body" && !event.batch && ladderStatus(event.ladder) === "pass";
      return fits && !lacksBatch ? withLadder(task, { ...attempt, batch: event.batch }, event.ladder) : undefined;
    }
    case "wave.judged":
      return afterRuling(task, event);
    case "round.started":
      return { ...task, phase: "competing", ballot: undefined, round: newRound(event.tree, event.size) };
    case "round.finished":
    case "round.dropped":
      return afterRound(task, event);
    case "review.finished":
      return afterVote(task, event);
    case "arbiter.answered":
      return afterLeave(afterArbiter(task, event));
    case "amendments.approved":
      return afterLeave(afterApproval(task, event));
    case "finding.waived":
      return afterWaiver(task, event);
    case "trial.finished":
      return { ...task, hasDiverged: event.divergence !== undefined };
    case "tree.changed":
      return task.attempt && judgeAgain(task, { ...task.attempt, rechecks: task.attempt.rechecks + 1 }, event.tree);
    case "task.finished":
      if (task.child || !hasBothKeys(task) || task.attempt?.tree !== event.tree) return undefined;
      return { ...task, phase: "done", unjudged: event.unjudged, install: event.install };
    case "folder.moved":
    case "merge.checked":
      return task.attempt && hasBothKeys(task) ? afterMerge(task, task.attempt, event) : undefined;
    case "folder.synced":
      return task.child ? undefined : afterSync(task, event);
  }
}

/** Goes back to the step that gave no answer, with a clean slate. A note sends the task to its worker first. */
export function resumeTask(
  task: TaskState,
  resume: Resumption & { plan?: Plan; inFolder: boolean; hasDeclined?: boolean },
): TaskState {
  if (task.phase === "done") return task;
  const fresh: TaskState = {
    ...task,
    attempt: task.attempt?.merged ? withMergeUntried(task.attempt) : task.attempt,
    streak: NO_STREAK,
    openCalls: [],
    ballot: task.ballot?.map(({ answer }) => ({ answer, failures: [] })),
    drafting: { ...task.drafting, refusals: 0, failures: [] },
    amending: { ...task.amending, failures: [], ...(resume.hasDeclined && { hasDeclined: true }) },
    child: task.child && { ...task.child, isRunning: false, failure: undefined, health: [] },
  };
  if (task.round) return { ...fresh, round: resumeRound(task.round, resume) };
  // Neither holds any work, and both are about the merged tree, which the user may have mended.
  if (task.parent && task.parent.stage !== "body")
    return { ...fresh, phase: "waiting", parent: { ...task.parent, ruling: undefined } };
  const rerun = isScripted(task) ? resumeScript(fresh) : undefined;
  if (rerun) return rerun;
  if (isBeforeSeal(task) || task.phase === "waiting" || task.phase === "preparing") return fresh;
  // A plan's task has a new baseline at each fork, whatever its worker has done.
  const isFolderAsSealed = !resume.inFolder || task.tree === task.seal?.start.tree;
  const untouched = task.phase === "deciding" && (task.child || (!task.attempt && isFolderAsSealed));
  if (untouched && (baselineFault(task, resume.plan) || task.hasDiverged)) return { ...fresh, phase: "preparing" };
  const hasNews = resume.hasUnreadNote && !isScripted(task);
  if (task.phase === "working" || hasNews) return { ...fresh, phase: "deciding", ballot: undefined };
  const ladder = task.attempt?.ladder;
  return ladder && ladderStatus(ladder) === "error" ? { ...fresh, phase: "verifying", ballot: undefined } : fresh;
}

function openCallsAfter(task: TaskState, event: TaskEvent): TaskState["openCalls"] {
  const { openCalls } = task;
  if (isScripted(task)) return openCalls;
  const seat = ("seat" in event && event.seat) || ("candidate" in event && event.candidate) || 0;
  const others = openCalls.filter((call) => call.seat !== seat);
  if (event.type === "turn.started") return [...others, { seat, role: "worker" }];
  if (event.type === "call.metered") return [...others, { seat, role: event.role, usage: event.usage }];
  return ["turn.finished", "review.finished", "draft.written", "draft.solved", "arbiter.answered"].includes(event.type)
    ? others
    : openCalls;
}

function flakyAfter({ flaky }: TaskState, event: TaskEvent): TaskState["flaky"] {
  const seen = event.type === "ladder.finished" ? event.ladder.flaky : undefined;
  return seen ? [...new Set([...flaky, ...seen])] : flaky;
}

function denialsAfter({ denials }: TaskState, event: TaskEvent): TaskState["denials"] {
  const seen = event.type === "turn.finished" ? event.denials : undefined;
  return seen ? [...new Set([...denials, ...seen])] : denials;
}

function afterLeave(task: TaskState | undefined): TaskState | undefined {
  if (!task?.attempt || task.round) return task;
  // After a resume the streak is empty, and an attempt from before it must not count as standing by anything.
  return moveOn(task.streak.attempts.length > 0 ? revise(task, task.attempt) : task);
}

function afterSeal(task: TaskState, event: EventOf<"contract.sealed">, ofRun: Change | undefined): TaskState {
  const { contractHash, start, checkout, work = checkout } = event;
  // A spawner's own checks have their baseline when its children have finished.
  const phase = task.parent?.stage === "body" ? "deciding" : "preparing";
  const sealed: TaskState = { ...task, phase, seal: { contractHash, start }, tree: start.tree };
  if (!work) return sealed;
  const { tree, conflicts: paths } = work;
  const carried = paths.length === 0 ? undefined : task.child ? task.child.fork?.carried : ofRun;
  const hint = carried ? { ...carried, reason: { code: "conflict", paths } as const } : task.hint;
  return { ...sealed, base: checkout?.base, tree, hint };
}

/** A closing verifies first: the children's work stands in for a turn. */
function afterBaseline(task: TaskState): TaskState {
  const { parent, tree, iterations: iteration, attempt: body, waived } = task;
  if (parent?.stage !== "closing" || !tree) return task;
  // A body that did nothing about a red closing has made no progress, unless the run has been resumed since.
  const idle = task.streak.attempts.length > 0 && body?.idle === true;
  const attempt: Attempt = { iteration, turn: { status: "completed" }, tree, idle, reviews: [], waived, rechecks: 0 };
  return { ...revise(task, attempt), phase: "verifying" };
}

function inRound(
  task: TaskState,
  before: NonNullable<TaskState["round"]>,
  event: EventOf<"turn.started" | "turn.finished" | "ladder.finished">,
): TaskState | undefined {
  if (event.type === "ladder.finished" && !isWhole(task, event.ladder)) return undefined;
  const round = applyToRound(
    before,
    event.type === "ladder.finished" ? { ...event, ladder: settle(event.ladder, task.amending.allowances) } : event,
  );
  return round && { ...task, round };
}

/** The winner's turn becomes the task's. So does its ladder, if that was on the same tree and no other agent upset it. */
function afterRound(task: TaskState, event: EventOf<"round.finished" | "round.dropped">): TaskState | undefined {
  const { round } = task;
  const winner = round?.candidates.find(({ number, phase }) => number === event.winner && phase === "settled");
  if (!round || !winner?.turn) return undefined;
  const over: TaskState = { ...task, phase: "deciding", round: undefined, session: undefined };
  if (event.type === "round.dropped")
    return { ...over, hint: { from: round.base, to: winner.tree, reason: { code: "collision", paths: event.paths } } };
  const { tree } = event;
  const ladder = tree === winner.tree && (isGreen(winner) || !winner.wasCrowded) ? winner.ladder : undefined;
  return afterTurn(
    { ...withProbes(over, winner.probes), tree, winner: winner.number },
    { turn: winner.turn, tree, summary: winner.summary },
    ladder,
  );
}

/** A green ladder must have replayed every probe, and has no rung only if there was nothing to check. */
function isWhole({ probes, contract, child }: TaskState, ladder: LadderResult): boolean {
  if (ladder.rungs.length === 0 && (child || !contract.job || contract.checks.length > 0)) return false;
  const mayTurnGreen = ladderStatus(ladder) === "pass" || ladder.proposals !== undefined;
  return !mayTurnGreen || (ladder.replayed ?? 0) === probes.length;
}

function afterTurn(
  task: TaskState,
  {
    turn,
    tree,
    script,
    hasSpawned,
    summary,
  }: Pick<EventOf<"turn.finished">, "turn" | "tree" | "script" | "hasSpawned" | "summary">,
  judged?: LadderResult,
): TaskState {
  const idle = !hasSpawned && tree === (task.attempt?.tree ?? task.base ?? task.seal?.start.tree);
  // A turn that ran out of time may still have done the work, so what it changed is judged.
  const isIteration =
    turn.status === "completed" || turn.status === "blocked" || (turn.status === "timed-out" && !idle);
  if (!isIteration) {
    if (turn.status === "limited") return task;
    return { ...task, streak: { ...task.streak, failedTurns: [...task.streak.failedTurns, turn] } };
  }

  const { waived } = task;
  const attempt: Attempt = {
    iteration: task.iterations + 1,
    turn,
    tree,
    idle,
    reviews: [],
    waived,
    rechecks: 0,
    script,
  };
  const attempts = [...task.streak.attempts.slice(1 - LONGEST_STREAK), attempt];
  const veto = vetoOf(task.attempt);
  const next = {
    ...task,
    summary,
    exchanges: veto ? [...task.exchanges.slice(1 - MOST_EXCHANGES), { ...veto, answer: summary }] : task.exchanges,
    iterations: attempt.iteration,
    attempt,
    hint: undefined,
    resumedOn: undefined,
    streak: { attempts, failedTurns: NO_STREAK.failedTurns },
  };
  // A worker that stands by its edits to the tests may well say that it is blocked.
  const stoodBy = idle && openProposals(task.attempt?.ladder).length > 0 ? task.attempt?.ladder : undefined;
  if (turn.status === "blocked") return stoodBy ? withLadder(next, attempt, stoodBy) : next;
  if (judged) return withLadder(next, attempt, judged);
  if (script && script.status !== "pass")
    return withLadder(next, attempt, { rungs: [script], protectedEdits: [], renamedTests: [] });
  // A playbook's task is judged on its spawn folder too.
  const known = idle && !(task.child && task.contract.job) ? knownResult(task) : undefined;
  return known && !restsOnArtifact(known) ? withLadder(next, attempt, known) : { ...next, phase: "verifying" };
}

/** An artifact at an ignored path changes while the tree does not. */
function restsOnArtifact(ladder: LadderResult): boolean {
  const red = firstNotGreen(ladder);
  return (red ? [red] : ladder.rungs).some(({ kind }) => kind === "artifact");
}

/** A tree keeps its result. If it were run again and turned green, the cause would lie outside the work. */
function knownResult({ streak, attempt, baseline, child }: TaskState): LadderResult | undefined {
  if (attempt) {
    const ladder = streak.attempts.at(-1)?.ladder;
    return ladder && ladderStatus(ladder) !== "error" ? ladder : undefined;
  }
  // The baseline of a plan's task may have met another task's checks.
  const red = baseline && !child ? firstNotGreen(baseline) : undefined;
  return red?.status === "fail" ? { rungs: [red], protectedEdits: [], renamedTests: [] } : undefined;
}

/** Votes already given on this tree stand: it is climbed again only to replay a probe that a reviewer named. */
function withLadder(task: TaskState, attempt: Attempt, ladder: LadderResult): TaskState {
  return moveOn(revise(task, { ...attempt, ladder: settle(ladder, task.amending.allowances) }));
}

function judgeAgain(task: TaskState, attempt: Attempt, tree: ObjectId): TaskState {
  const unjudged = { ...attempt, tree, idle: false, ladder: undefined, reviews: [], ruling: undefined };
  return { ...revise(task, unjudged), phase: "verifying", tree, ballot: undefined };
}
