import type { ObjectId, RunState, TaskState } from "@twokey/core";
import { MAIN_TASK } from "@twokey/core/internal";
import { type Mask, masked } from "@twokey/runs/internal";
import type { Brief } from "./protocol.ts";

/** The trees that a step of this task may look at. */
export function treesOf({ tasks }: RunState, id: string): ObjectId[] {
  const { seal, base, tree, attempt, hint, round } = tasks.find((task) => task.id === id) ?? {};
  const origin = tasks.find((task) => task.id === MAIN_TASK)?.seal?.start.tree;
  const candidates = round?.candidates.map((candidate) => candidate.tree) ?? [];
  return [origin, seal?.start.tree, base, tree, attempt?.tree, hint?.from, hint?.to, round?.base, ...candidates].filter(
    (one) => one !== undefined,
  );
}

/** The run as far as one step needs it. Other tasks' results stay here, and so do the paths of logs. */
export function briefText({ state, ...rest }: Brief, mask: Mask): string {
  const { command } = rest;
  const outline = (task: TaskState): TaskState => ({
    ...task,
    attempt: undefined,
    baseline: undefined,
    round: undefined,
    hint: undefined,
    streak: { attempts: [], failedTurns: [] },
    child: task.child && { ...task.child, retries: [], failure: undefined },
  });
  const tasks = state.tasks.map((task) => (task.id === command.task ? task : outline(task)));
  const merge = state.merge && { ...state.merge, landings: [] };
  const brief: Brief = { ...rest, state: { ...state, tasks, merge, delivery: { asked: {} } } };
  return JSON.stringify(masked(brief, mask), function (this: object, key: string, held: unknown) {
    return key === "logPath" && "against" in this ? undefined : held;
  });
}
