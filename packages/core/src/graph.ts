import type { TaskId } from "./ids.ts";

/** False for a graph that would leave a run waiting for ever: a cycle, an unknown dependency or a repeated id. */
export function canAllFinish(tasks: readonly { id: TaskId; dependsOn: readonly TaskId[] }[]): boolean {
  const finished = new Set<TaskId>();
  for (let before = -1; finished.size > before; ) {
    before = finished.size;
    for (const { id, dependsOn } of tasks) if (dependsOn.every((other) => finished.has(other))) finished.add(id);
  }
  return finished.size === tasks.length;
}
