import type { RunEvent } from "../schema/events.ts";
import type { TaskId } from "../schema/ids.ts";
import type { RunState, TaskState } from "../state/state.ts";
import { stageOf, type TaskStage } from "./stage.ts";

/** A stretch of work. Times are on the run's own clock, which stands still at Seal and while it is stopped. */
export interface Span {
  task: TaskId;
  candidate?: number;
  stage: TaskStage;
  start: number;
  /** Absent while it goes on. */
  end?: number;
}

type Doing = Pick<Span, "candidate" | "stage">;

const IDLE: readonly (TaskStage | undefined)[] = [undefined, "seal", "tasks", "done"];

/** Who did what when, gathered one event at a time. */
export class Timeline {
  readonly spans: Span[] = [];
  readonly #open = new Map<TaskId, Span[]>();

  add(event: RunEvent, before: RunState | undefined, after: RunState): void {
    // A run that was killed logged no end to what it was doing.
    if (event.type === "run.resumed") for (const task of this.#open.keys()) this.#move(task, [], after.elapsedMs);
    const isAllNew = before?.status !== after.status || event.type === "run.resumed";
    after.tasks.forEach((task, index) => {
      if (isAllNew || !task.child || task !== before?.tasks[index])
        this.#move(task.id, doingsOf(after, task), after.elapsedMs);
    });
  }

  #move(task: TaskId, doings: readonly Doing[], now: number): void {
    const earlier = this.#open.get(task) ?? [];
    const open = doings.map(
      (doing): Span =>
        earlier.find(({ stage, candidate }) => stage === doing.stage && candidate === doing.candidate) ?? {
          task,
          ...doing,
          start: now,
        },
    );
    for (const span of earlier) if (!open.includes(span)) span.end = now;
    this.spans.push(...open.filter((span) => !earlier.includes(span)));
    this.#open.set(task, open);
  }
}

function doingsOf(run: RunState, task: TaskState): Doing[] {
  const stage = stageOf(run, task);
  if (run.status !== "running" || task.child?.isRunning === false || !stage || IDLE.includes(stage)) return [];
  if (!task.round) return [{ stage }];
  return task.round.candidates.flatMap(({ number: candidate, phase }): Doing[] => {
    if (phase === "working") return [{ candidate, stage: "work" }];
    return phase === "verifying" ? [{ candidate, stage: "verify" }] : [];
  });
}
