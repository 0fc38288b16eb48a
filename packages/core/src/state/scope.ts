import type { ObjectId } from "../schema/ids.ts";
import type { Scope } from "../schema/plan.ts";
import type { RunState, TaskState } from "./state.ts";

/** Acceptance owns everything, and is held to what any task is forbidden or has delivered. */
export function scopeOf(
  { tasks, merge }: Pick<RunState, "tasks" | "merge">,
  { child, scope, base }: TaskState,
): (Scope & { base: ObjectId }) | undefined {
  if (!base) return undefined;
  if (child) return scope && { ...scope, base };
  const all = (key: "forbids" | "delivers") => [...new Set(tasks.flatMap((task) => task.scope?.[key] ?? []))];
  return merge && { base, owns: [], forbids: all("forbids"), delivers: all("delivers") };
}
