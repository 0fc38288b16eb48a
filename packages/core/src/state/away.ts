import type { EventOf, RunEvent } from "../schema/events.ts";
import type { TaskId } from "../schema/ids.ts";
import type { Away, RunState } from "./state.ts";

export function awayOf({ away }: RunState, task: TaskId, candidate?: number): Away | undefined {
  return away.find((step) => step.task === task && step.candidate === candidate);
}

export function applyToAway(run: RunState, event: EventOf<"step.sent" | "step.placed">): RunState | undefined {
  const { type: _type, at: _at, ...step } = event;
  const before = awayOf(run, step.task, step.candidate);
  const others = run.away.filter((other) => other !== before);
  if (!run.tasks.some(({ id }) => id === step.task)) return undefined;
  if (!("machine" in step)) return { ...run, away: [...others, step] };
  if (!before) return undefined;
  const { machine } = step;
  const tasks = run.tasks.map((task) => (task.id === step.task ? { ...task, machine } : task));
  return { ...run, tasks, away: [...others, { ...before, machine }] };
}

/** The steps that are still away after an event. */
export function stillAway({ away }: RunState, event: RunEvent): RunState["away"] {
  const without = (isOver: (step: Away) => boolean) =>
    away.some(isOver) ? away.filter((step) => !isOver(step)) : away;
  switch (event.type) {
    case "run.stopped":
      return [];
    case "run.resumed":
      return event.settings.cluster ? away : [];
    case "turn.finished":
    case "ladder.finished":
      return without(({ task, candidate }) => task === event.task && candidate === event.candidate);
    case "review.finished":
      return without(({ task }) => task === event.task && !event.pending);
    case "round.finished":
    case "round.dropped":
    case "task.failed":
    case "task.returned":
      return without(({ task }) => task === event.task);
    default:
      return away;
  }
}
