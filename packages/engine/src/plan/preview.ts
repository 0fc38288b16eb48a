import { hashPlan } from "@twokey/contract";
import {
  mayOverlap,
  type Plan,
  type PlanTask,
  type RunMode,
  type Settings,
  type Sha256,
  slotsOf,
  type TaskId,
} from "@twokey/core";

/** What is about to be frozen at a plan's Seal, and how it would run. */
export interface PlanPreview {
  plan: Plan;
  planHash: Sha256;
  mode: RunMode;
  concurrency: number;
  /** The tasks that would run together if each took as long as the next. In fact none waits for a whole wave. */
  waves: TaskId[][];
  /** Whether there is a planner to send feedback to. */
  hasPlanner: boolean;
}

export function previewPlan(plan: Plan, settings: Settings, hasPlanner = false): PlanPreview {
  const concurrency = slotsOf(settings);
  const waves: TaskId[][] = [];
  const open = new Map(plan.tasks.map((task) => [task.id, task]));
  while (open.size > 0) {
    const wave: PlanTask[] = [];
    for (const task of open.values()) {
      if (wave.length === concurrency) break;
      const isReady = task.dependsOn.findLast((id) => open.has(id)) === undefined;
      if (isReady && !wave.some(({ owns }) => mayOverlap(owns, task.owns))) wave.push(task);
    }
    for (const { id } of wave) open.delete(id);
    waves.push(wave.map(({ id }) => id));
  }
  return { plan, planHash: hashPlan(plan), mode: settings.mode ?? "delegated", concurrency, waves, hasPlanner };
}
