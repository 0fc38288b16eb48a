import type { PlanTask } from "@twokey/core/internal";
import { finishingOrder, type Graph, knotsOf } from "../graph.ts";

/**
 * Makes each of `readers` depend on the siblings that output one of its inputs, unless it outputs that path too or
 * that would close a cycle. `graph` holds what is declared, and has none.
 */
export function waitForInputs(readers: readonly PlanTask[], siblings: readonly PlanTask[], graph: Graph): void {
  const waiting = readers.filter(({ job }) => job?.inputs.length);
  if (waiting.length === 0) return;
  const writers = new Map<string, string[]>();
  for (const { id, job } of siblings) {
    for (const { path, isDeleted } of job?.outputs ?? []) {
      if (!isDeleted && !writers.get(path)?.push(id)) writers.set(path, [id]);
    }
  }
  const writersFor = ({ job }: PlanTask) =>
    (job?.inputs ?? []).flatMap(({ path }) =>
      job?.outputs.some((output) => output.path === path) ? [] : (writers.get(path) ?? []),
    );
  const wanted = new Map(waiting.map((task) => [task.id, writersFor(task)]));
  const knots = knotsOf(new Map([...graph].map(([id, edges]) => [id, edges.concat(wanted.get(id) ?? [])])));
  const ranks = new Map(finishingOrder(graph).map((id, rank) => [id, rank]));
  for (const task of waiting) {
    const isSafe = (other: string) =>
      !knots.get(task.id)?.has(other) || (ranks.get(other) ?? 0) < (ranks.get(task.id) ?? 0);
    task.dependsOn = [...new Set(task.dependsOn.concat((wanted.get(task.id) ?? []).filter(isSafe)))];
  }
}
