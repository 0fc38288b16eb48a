import * as z from "zod";
import { canAllFinish } from "./graph.ts";
import { MAIN_TASK, Sha256, TaskId } from "./ids.ts";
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
const Agent = z.object({ harness: Text.optional(), model: Text.optional() });
export const Executor = Agent.extend({
  /** Extra arguments for its harness. */
  args: z.array(z.string()).optional(),
  /** In order, the agents that stand in for it, in place of the run's own. */
  fallbacks: z.array(Agent).optional(),
  /** The longest call to it. */
  timeoutMs: z.number().positive().optional(),
});
export type Executor = z.infer<typeof Executor>;

/** Something for a task's worker to read: a file, or a command's output, as it was at Seal. */
export const Context = z.object({ name: Text, sha256: Sha256, text: z.string() });
export type Context = z.infer<typeof Context>;

/** What a plan has for being a wave file's. */
export const Wave = z.object({
  /** The folder that holds the file, and its name there. A wave is closed once a run of it is DONE. */
  lane: z.string(),
  file: Text,
  title: z.string(),
  commitMessage: Text.optional(),
  /** Who stands for each step of closure. `name` is a gate's, or `eval`. `report` is where twokey writes its report. */
  stewards: z.array(
    z.object({
      name: Text,
      agent: Text,
      capabilities: z.array(Text),
      report: Text.optional(),
      executor: Executor.optional(),
    }),
  ),
  /** A benchmark with `run` is that metric check of acceptance. One without is judged. `reference` is a paper's figure. */
  evals: z.array(
    z.object({
      id: Text,
      objective: z.string(),
      threshold: z.string(),
      benchmarks: z.array(z.object({ id: Text, run: Text.optional(), reference: Text.optional() })),
    }),
  ),
});
export type Wave = z.infer<typeof Wave>;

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
  /** With no `verify`, its ladder is its scope and what it delivers, and no author is called. */
  hasNoAuthor: z.literal(true).optional(),
  /** Its checks are for its own step, and need not pass on the final tree. */
  temporary: z.literal(true).optional(),
  /** Names by which notes can be addressed to it. */
  capabilities: z.array(Text).optional(),
  context: z.array(Context).optional(),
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
  wave: Wave.optional(),
});
export type Plan = z.infer<typeof Plan>;
