import { afterCall, spendOf } from "./calls.ts";
import type { Command } from "./commands.ts";
import { decide } from "./decide.ts";
import { isBeforeSeal } from "./drafting.ts";
import type { EventOf, RunEvent } from "./events.ts";
import { NO_SPEND } from "./spend.ts";
import type { RunState, TaskState } from "./state.ts";
import { applyToTask, newTask, resumeTask } from "./task-reducer.ts";

export interface Step {
  state: RunState;
  /** Everything that is owed in `state`. It follows from the state alone, which is what makes a resume a fold. */
  commands: Command[];
}

export function createRun({ runId, goal, project, ancestry, settings, tasks, at }: EventOf<"run.created">): RunState {
  return {
    runId,
    goal,
    project,
    ancestry,
    settings,
    status: "running",
    tasks: tasks.map((spec) => newTask(spec, ancestry !== undefined)),
    notes: [],
    notesRead: 0,
    spend: NO_SPEND,
    standings: {},
    cast: {},
    createdAt: at,
    updatedAt: at,
    elapsedMs: 0,
  };
}

/** The reducer. An event that cannot happen in `state` changes nothing: the same object comes back. */
export function step(state: RunState, event: RunEvent): Step {
  const next = apply(state, event);
  return { state: next, commands: commandsFor(next) };
}

/** The state half of `step`, for folding a log without deciding anything on the way. */
export function apply(state: RunState, event: RunEvent): RunState {
  const next = state.status === "done" ? undefined : transition(state, event);
  if (!next) return state;
  const paused = event.type === "run.resumed" || state.tasks.some(({ phase }) => phase === "sealing");
  const elapsedMs = state.elapsedMs + (paused ? 0 : Math.max(0, event.at - state.updatedAt));
  return { ...next, updatedAt: event.at, elapsedMs };
}

export function commandsFor(state: RunState): Command[] {
  if (state.status !== "running") return [];
  return state.tasks.flatMap((task) => {
    const decision = isReady(state, task) ? decide(state, task) : undefined;
    return decision ? [{ ...decision, task: task.id }] : [];
  });
}

function transition(state: RunState, event: RunEvent): RunState | undefined {
  if (event.type === "run.resumed") return resume(state, event);
  if (event.type === "run.created" || state.status !== "running") return undefined;
  if (event.type === "run.ticked") return state;
  if (event.type === "run.stopped") {
    return { ...state, status: "stopped", stop: { reason: event.reason, task: event.task } };
  }
  const before = state.tasks.find(({ id }) => id === event.task);
  const after = before && isReady(state, before) ? applyToTask(before, event) : undefined;
  if (!before || !after) return undefined;
  const tasks = state.tasks.map((task) => (task === before ? after : task));
  const isIteration = after.iterations > before.iterations;
  const next: RunState = {
    ...state,
    tasks,
    status: tasks.every(({ phase }) => phase === "done") ? "done" : "running",
    notesRead: isIteration ? state.notes.length : state.notesRead,
  };
  return afterCall(next, event, { before, after });
}

function resume(state: RunState, { settings, note }: EventOf<"run.resumed">): RunState {
  const notes = note === undefined ? state.notes : [...state.notes, note];
  const hasUnreadNote = state.notesRead < notes.length;
  return {
    ...state,
    settings,
    status: "running",
    stop: undefined,
    tasks: state.tasks.map((task) => resumeTask(task, { hasUnreadNote })),
    notes,
    spend: spendOf(state),
    standings: {},
  };
}

/** Every contract is sealed before any work starts; after that, a task waits only for its own dependencies. */
function isReady({ tasks }: RunState, task: TaskState): boolean {
  if (isBeforeSeal(task)) return true;
  return tasks.every((other) => other.phase === "done" || (!isBeforeSeal(other) && !task.dependsOn.includes(other.id)));
}
