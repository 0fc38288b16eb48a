import { hashPlan } from "@twokey/contract";
import type { Plan, Settings, TaskId } from "@twokey/core";
import { mayOverlap, type PlanPreview, type PlanTask, slotsOf } from "@twokey/core/internal";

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
