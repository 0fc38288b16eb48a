import { listed } from "./fault.ts";

/** What each id waits for. An id that is not a key is left out of account. */
export type Graph = ReadonlyMap<string, readonly string[]>;

/** Each id comes after those that it waits for, as far as cycles allow. */
export function finishingOrder(
  graph: Graph,
  roots: Iterable<string> = graph.keys(),
  seen = new Set<string>(),
): string[] {
  const order: string[] = [];
  const stack: { id?: string; rest: Iterator<string> }[] = [{ rest: roots[Symbol.iterator]() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.next();
    if (next.done) {
      if (top.id !== undefined) order.push(top.id);
      stack.pop();
    } else if (!seen.has(next.value)) {
      seen.add(next.value);
      const edges = graph.get(next.value);
      if (edges) stack.push({ id: next.value, rest: edges.values() });
    }
  }
  return order;
}

/** For each id on a cycle, all the ids that share one with it. */
export function knotsOf(graph: Graph): Map<string, ReadonlySet<string>> {
  const reversed = new Map<string, string[]>([...graph.keys()].map((id) => [id, []]));
  for (const [id, edges] of graph) for (const other of edges) reversed.get(other)?.push(id);
  const knots = new Map<string, ReadonlySet<string>>();
  const seen = new Set<string>();
  for (const root of finishingOrder(graph).reverse()) {
    const members = finishingOrder(reversed, [root], seen);
    if (members.length === 1 && !graph.get(root)?.includes(root)) continue;
    const knot = new Set(members);
    for (const id of members) knots.set(id, knot);
  }
  return knots;
}

/** For each id on a cycle, a cycle in its knot as `a -> b -> a`. */
export function cyclesOf(graph: Graph): Map<string, string> {
  const cycles = new Map<string, string>();
  const knots = knotsOf(graph);
  for (const start of graph.keys()) {
    const knot = knots.get(start);
    if (!knot || cycles.has(start)) continue;
    const walked = new Set<string>();
    let id = start;
    while (!walked.has(id)) {
      walked.add(id);
      id = graph.get(id)?.find((other) => knot.has(other)) ?? id;
    }
    const path = [...walked];
    const text = listed([...path.slice(path.indexOf(id)), id], 20, " -> ");
    for (const member of knot) cycles.set(member, text);
  }
  return cycles;
}
