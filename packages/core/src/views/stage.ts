import type { RunState, TaskState } from "../state/state.ts";

/** A task's phase as people think of it. `tasks` is acceptance, while it waits for the tasks of a plan. */
export type TaskStage = "compile" | "seal" | "tasks" | "prepare" | "work" | "verify" | "review" | "decide" | "done";

const STAGE_OF: Record<TaskState["phase"], TaskStage | undefined> = {
  waiting: undefined,
  drafting: "compile",
  trying: "compile",
  criticising: "compile",
  solving: "compile",
  sealing: "seal",
  preparing: "prepare",
  deciding: "decide",
  working: "work",
  competing: "work",
  verifying: "verify",
  halting: "verify",
  reviewing: "review",
  done: "done",
};

/** Where a task is, or was when the run stopped. Undefined while it waits for others. */
export function stageOf({ planning, merge }: RunState, task: TaskState): TaskStage | undefined {
  const { phase, child, generate, seal } = task;
  if (child) return phase === "sealing" && !generate ? "prepare" : STAGE_OF[phase];
  // Acceptance is sealed before the plan is written.
  if (!seal) return STAGE_OF[phase];
  if (planning?.phase === "planning") return "compile";
  if (planning?.phase === "sealing") return "seal";
  return merge?.phase === "running" ? "tasks" : STAGE_OF[phase];
}
