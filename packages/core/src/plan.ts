import { z } from "zod";
import { canAllFinish } from "./graph.ts";
import { MAIN_TASK, TaskId } from "./ids.ts";
import { Job, Playbook } from "./job.ts";

// As in a contract, a field that is added later must be absent when it is unused, so that no old hash changes.

const Text = z.string().min(1);

/** Paths are from the folder in which checks run. */
export const Scope = z.object({
  /** Globs of all that the task may change. With none, it may change anything. */
  owns: z.array(Text),
  forbids: z.array(Text),
  /** Files or folders that it must write. They join the snapshot even when they are ignored. */
  delivers: z.array(Text),
});
export type Scope = z.infer<typeof Scope>;

/** The worker for one task. What it leaves out is as for the run's own. */
export const Executor = z.object({ harness: Text.optional(), model: Text.optional() });
export type Executor = z.infer<typeof Executor>;

export const PlanTask = z.object({
  id: TaskId,
  goal: Text,
  dependsOn: z.array(TaskId),
  /** Commands that must pass. With none, an author writes the task's contract when it starts. */
  verify: z.array(Text),
  ...Scope.shape,
  rubric: Text.optional(),
  executor: Executor.optional(),
  job: Job.optional(),
});
export type PlanTask = z.infer<typeof PlanTask>;

/** The tasks that lead to a goal, in the form that is hashed at the plan's Seal. Acceptance is not among them. */
export const Plan = z.object({
  version: z.literal(1),
  tasks: z
    .array(PlanTask)
    .min(1)
    .refine(
      (tasks) => canAllFinish(tasks) && tasks.every(({ id }) => id !== MAIN_TASK),
      "each task needs an id of its own, and may depend only on other tasks, without a cycle",
    ),
  playbook: Playbook.optional(),
});
export type Plan = z.infer<typeof Plan>;
