import { needsPerson, unaskedOf } from "../policy/arbitration.ts";
import { afterMail, holdingNotes, withAnswer } from "../policy/board.ts";
import { decisionsFor } from "../policy/decide.ts";
import { isBeforeSeal } from "../policy/drafting.ts";
import { afterWrite, folderAfter } from "../policy/folder.ts";
import type { EventOf, RunEvent, TaskEvent } from "../schema/events.ts";
import { MAIN_TASK } from "../schema/ids.ts";
import { OPERATOR } from "../schema/note.ts";
import { NO_SPEND } from "../schema/spend.ts";
import { applyToAway, awayOf, stillAway } from "../state/away.ts";
import { afterCall, spendOf } from "../state/calls.ts";
import type { Command } from "../state/commands.ts";
import { applyToDelivery, type DeliveryEvent } from "../state/delivery.ts";
import { hasBothKeys } from "../state/keys.ts";
import { isScripted } from "../state/script.ts";
import type { RunState, TaskState } from "../state/state.ts";
import { planCommands } from "./plan-commands.ts";
import { applyToPlan, decidePlan, newPlanning, resumePlanning } from "./planning.ts";
import { applyToTask, newTask, resumeTask } from "./task-reducer.ts";
import { applyToWave } from "./wave-reducer.ts";

export interface Transition {
  state: RunState;
  /** Everything that is owed in `state`. It follows from the state alone, which is what makes a resume a fold. */
  commands: Command[];
}

export function createRun({
  runId,
  goal,
  project,
  ancestry,
  precedent,
  settings,
  tasks,
  plan,
  inFolder = true,
  carried,
  delivery = {},
  at,
}: EventOf<"run.created">): RunState {
  return {
    runId,
    goal,
    project,
    ancestry,
    precedent,
    settings,
    inFolder,
    carried,
    delivery: { asked: delivery },
    status: "running",
    tasks: tasks.map((spec) => newTask(spec, ancestry !== undefined)),
    planning: plan || (settings.mode ?? "single") !== "single" ? newPlanning(plan) : undefined,
    modeChanges: [],
    notes: [],
    notesRead: 0,
    board: [],
    away: [],
    spend: NO_SPEND,
    health: {},
    cast: {},
    createdAt: at,
    updatedAt: at,
    elapsedMs: 0,
  };
}

/** The reducer. An event that cannot happen in `state` changes nothing: the same object comes back. */
export function step(state: RunState, event: RunEvent): Transition {
  const next = apply(state, event);
  return { state: next, commands: commandsFor(next) };
}

/** The state half of `step`, for folding a log without deciding anything on the way. */
export function apply(state: RunState, event: RunEvent): RunState {
  if (isAboutResult(event)) return afterResultEvent(state, event) ?? state;
  const next = state.status === "done" ? undefined : transition(state, event);
  if (!next) return state;
  const paused = event.type === "run.resumed" || awaitsPerson(state);
  const elapsedMs = state.elapsedMs + (paused ? 0 : Math.max(0, event.at - state.updatedAt));
  return {
    ...next,
    overwritten: overwrittenBy(event, state),
    folder: folderAfter(state, event),
    head: (event.type === "contract.sealed" && event.head) || state.head,
    away: stillAway(next, event),
    updatedAt: event.at,
    elapsedMs,
  };
}

export function commandsFor(state: RunState): Command[] {
  if (state.status !== "running") return [];
  const { planning, merge } = state;
  if (merge?.phase === "running") return planCommands(state, merge);
  if (isPlanAtSeal(state)) return [{ type: "seal-plan", task: MAIN_TASK }];
  const commands = state.tasks.flatMap((task) =>
    isReady(state, task) ? decisionsFor(state, task).map((decision) => ({ ...decision, task: task.id })) : [],
  );
  // A plan takes the place of the main task's next turn. So its checks are known to start before anything is spent.
  const isTurn = commands.some(isNextTurn) && !mainOf(state)?.round;
  if (!planning || merge?.phase === "accepting" || !isTurn) return commands;
  return merge ? planCommands(state, merge) : [{ ...decidePlan(state, planning), task: MAIN_TASK }];
}

/** The task of a plain run, which under a plan is its acceptance. */
export function mainOf({ tasks }: RunState): TaskState | undefined {
  return tasks.findLast(({ id }) => id === MAIN_TASK);
}

/** Whether all that is left of a run is to deliver work that has passed its checks and its review. */
export function isLanding(state: RunState): boolean {
  const main = mainOf(state);
  return state.status === "done" || (main?.phase === "deciding" && hasBothKeys(main));
}

type ResultEvent = DeliveryEvent | EventOf<"folder.writing" | "folder.written">;

/** What is done with a run's work may be logged at any time, also after it has ended, and is no time of the run's. */
export function isAboutResult(event: RunEvent): event is ResultEvent {
  return /^(?:folder\.writ|delivery\.|commit\.|pull-request\.)/.test(event.type);
}

function afterResultEvent(state: RunState, event: ResultEvent): RunState | undefined {
  if (event.type === "folder.writing" || event.type === "folder.written") {
    const folder = afterWrite(state, event);
    return folder && { ...state, folder, overwritten: overwrittenBy(event, state) };
  }
  const delivery = applyToDelivery(state.delivery, event, state.status === "done");
  return delivery && { ...state, delivery };
}

function overwrittenBy(event: RunEvent, { overwritten }: RunState): RunState["overwritten"] {
  if (!("overwritten" in event) || !event.overwritten || !event.replaced) return overwritten;
  const tree = event.replaced;
  return [...(overwritten ?? []), ...event.overwritten.map((path) => ({ path, tree }))];
}

function transition(state: RunState, event: Exclude<RunEvent, ResultEvent>): RunState | undefined {
  if (event.type === "run.resumed") return resume(state, event);
  if (event.type === "run.created" || state.status !== "running") return undefined;
  switch (event.type) {
    case "run.ticked":
      return state;
    case "run.stopped":
      return { ...state, status: "stopped", stop: { reason: event.reason, task: event.task } };
    case "step.sent":
    case "step.placed":
      return applyToAway(state, event);
    case "run.noted": {
      const { note, candidates } = event;
      const noted = { ...state, settings: candidates ? { ...state.settings, candidates } : state.settings };
      if (note === undefined) return noted;
      const advised = { ...noted, notes: [...state.notes, note] };
      return event.isAdvice ? advised : withAnswer(advised, note);
    }
    case "note.answered": {
      const answered = withAnswer(state, event.text, event.note);
      return answered === state ? undefined : answered;
    }
    case "plan.written":
    case "plan.returned":
    case "plan.edited":
    case "plan.sealed": {
      const main = mainOf(state);
      return main && applyToPlan(state, main, event);
    }
    case "task.started":
    case "task.failed":
    case "task.returned":
    case "merge.landed":
    case "merge.synced":
    case "acceptance.opened":
    case "batch.revised":
    case "task.paused":
    case "task.reopened":
    case "acceptance.returned":
      return state.merge && applyToWave(state, state.merge, event);
    default:
      return afterTaskEvent(state, event);
  }
}

function afterTaskEvent(state: RunState, event: TaskEvent): RunState | undefined {
  const before = state.tasks.find(({ id }) => id === event.task);
  const moved = before && mayHappen(state, before, event) ? applyToTask(before, event, state.carried) : undefined;
  if (!before || !moved) return undefined;
  // A turn that a resume attaches to has the prompt that it was sent with.
  const isAttached = event.type === "turn.started" && awayOf(state, event.task, event.candidate) !== undefined;
  const after =
    event.type === "turn.started" && !isAttached ? withNotesShown(moved, state.notes.length, event.candidate) : moved;
  const tasks = state.tasks.map((task) => (task === before ? after : task));
  const isIteration = after.iterations > before.iterations;
  const next: RunState = {
    ...state,
    goal: event.type === "draft.edited" && after.id === MAIN_TASK ? after.contract.goal : state.goal,
    tasks,
    status: tasks.every(({ phase }) => phase === "done") ? "done" : "running",
    notesRead: isIteration && !isScripted(after) ? Math.max(state.notesRead, after.notesShown ?? 0) : state.notesRead,
  };
  const booked = afterCall(next, event, { before, after });
  return isAttached ? booked : afterMail(booked, event, before);
}

function withNotesShown(task: TaskState, notesShown: number, candidate: number | undefined): TaskState {
  const { round } = task;
  if (!round) return { ...task, notesShown };
  const candidates = round.candidates.map((one) => (one.number === candidate ? { ...one, notesShown } : one));
  return { ...task, notesShown, round: { ...round, candidates } };
}

function mayHappen(state: RunState, task: TaskState, { type }: TaskEvent): boolean {
  if (type === "task.finished" && state.board.some(({ isOpen, blocking }) => isOpen && blocking)) return false;
  // A person may decide about a task that is waiting for a slot.
  if (task.child) return task.child.isRunning || type === "finding.waived" || type === "amendments.approved";
  const awaitsPlan = state.merge !== undefined && state.merge.phase !== "accepting";
  if (awaitsPlan && (type === "turn.started" || type === "round.started" || type === "task.finished")) return false;
  return isReady(state, task);
}

function resume(state: RunState, { at, settings, note }: EventOf<"run.resumed">): RunState {
  const notes = note === undefined ? state.notes : [...state.notes, note];
  const how = {
    hasUnreadNote: state.notesRead < notes.length,
    notes: notes.length,
    size: settings.candidates ?? 1,
    plan: state.planning?.plan,
    inFolder: state.inFolder,
  };
  const shown = state.stop?.reason.code === "needs-approval" ? state.stop.task : undefined;
  const [from, to] = [state.settings.mode ?? "single", settings.mode ?? "single"];
  const resumed: RunState = {
    ...state,
    settings,
    status: "running",
    stop: undefined,
    tasks: state.tasks.map((task) => resumeTask(task, { ...how, hasDeclined: task.id === shown })),
    planning: resumePlanning({ ...state, settings }),
    merge: state.merge && { ...state.merge, isStale: true },
    modeChanges: from === to ? state.modeChanges : [...state.modeChanges, { at, from, to }],
    notes,
    // A call that is still under way elsewhere will report all that it has used.
    spend: spendOf({
      ...state,
      tasks: state.tasks.filter(({ id }) => !settings.cluster || !state.away.some(({ task }) => task === id)),
    }),
    health: {},
  };
  return note === undefined ? resumed : withAnswer(resumed, note);
}

/**
 * For the tasks that a run was created with: every contract is sealed before any work starts, and after that a task
 * waits only for its own dependencies. Those of a plan are the scheduler's.
 */
function isReady({ tasks }: RunState, task: TaskState): boolean {
  if (task.child) return false;
  if (isBeforeSeal(task)) return true;
  return tasks.every(
    (other) => other.child || other.phase === "done" || (!isBeforeSeal(other) && !task.dependsOn.includes(other.id)),
  );
}

/** Or what would be, with iterations left. A plan's tasks have their own. */
function isNextTurn(command: Command): boolean {
  return command.type === "stop"
    ? command.reason.code === "max-iterations"
    : ["work", "start-round"].includes(command.type);
}

function isPlanAtSeal(state: RunState): boolean {
  return state.planning?.phase === "sealing" && mainOf(state)?.seal !== undefined;
}

/** Whether nothing is going on but a Seal or a question. */
function awaitsPerson(state: RunState): boolean {
  const waits = (task: TaskState) =>
    task.phase === "sealing" ||
    (task.phase === "deciding" && needsPerson(task) && unaskedOf(task).length === 0) ||
    holdingNotes(state.board, task.id).some(({ addressee }) => addressee === OPERATOR);
  const running = state.tasks.filter(({ child }) => child?.isRunning);
  if (running.length > 0) return running.every(waits);
  return isPlanAtSeal(state) || state.tasks.some((task) => !task.child && waits(task));
}
