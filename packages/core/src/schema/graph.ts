import type { TaskId } from "./ids.ts";

/** False for a graph that would leave a run waiting for ever: a cycle, an unknown dependency or a repeated id. */
export function canAllFinish(tasks: readonly { id: TaskId; dependsOn: readonly TaskId[] }[]): boolean {
  const dependents = new Map<TaskId, { id: TaskId; awaited: number }[]>(tasks.map(({ id }) => [id, []]));
  const finished: TaskId[] = [];
  for (const { id, dependsOn } of tasks) {
    const waiter = { id, awaited: dependsOn.length };
    for (const other of dependsOn) dependents.get(other)?.push(waiter);
    if (waiter.awaited === 0) finished.push(id);
  }
  if (dependents.size < tasks.length) return false;
  for (const id of finished) {
    for (const waiter of dependents.get(id) ?? []) if (--waiter.awaited === 0) finished.push(waiter.id);
  }
  return finished.length === tasks.length;
}
