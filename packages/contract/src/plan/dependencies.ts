import type { TaskId } from "@twokey/core";
import { SourceFault } from "../faults.ts";
import { asList } from "../source.ts";
import { didYouMean } from "../text/suggest.ts";
import { plainText } from "../values.ts";
import type { NamedPhase } from "./ids.ts";

interface Vertex {
  phase: NamedPhase;
  index: number;
  bit: bigint;
  dependencies: Vertex[];
  /** The bits of all that it waits for, directly or not. A set of bits keeps a dense plan from costing a walk per task. */
  awaited: bigint;
}

/** What each phase waits for, in the plan's order. */
export function dependenciesOf(phases: readonly NamedPhase[]): TaskId[][] {
  const graph = phases.map(
    (phase, index): Vertex => ({ phase, index, bit: 1n << BigInt(index), dependencies: [], awaited: 0n }),
  );
  const byId = new Map(graph.map((vertex) => [vertex.phase.id, vertex]));
  for (const vertex of graph) vertex.dependencies = namedBy(vertex.phase, byId);
  for (const vertex of dependenciesFirst(graph)) vertex.awaited = allOf(vertex.dependencies);

  let bandStart = 0;
  for (const vertex of graph) {
    const { group, dependsOn } = vertex.phase;
    if (group === undefined || group !== phases[vertex.index - 1]?.group) bandStart = vertex.index;
    if (dependsOn !== undefined) continue;
    const waiting = new Set(graph.filter(({ awaited }) => (awaited & vertex.bit) !== 0n));
    vertex.dependencies = graph.slice(0, bandStart).filter((above) => !waiting.has(above));
    vertex.awaited = allOf(vertex.dependencies);
    for (const other of waiting) other.awaited |= vertex.awaited;
  }
  return graph.map(({ dependencies }) => dependencies.map(({ phase }) => phase.id));
}

function allOf(dependencies: readonly Vertex[]): bigint {
  return dependencies.reduce((bits, { bit, awaited }) => bits | bit | awaited, 0n);
}

function namedBy({ id, dependsOn, keys }: NamedPhase, byId: ReadonlyMap<TaskId, Vertex>): Vertex[] {
  const named = asList(dependsOn).map((given, index) => {
    const name = plainText(String(given));
    const vertex = byId.get(name);
    if (vertex && name !== id) return vertex;
    const others = [...byId.keys()].filter((other) => other !== id);
    throw new SourceFault(
      [...keys, "dependsOn", index],
      vertex
        ? `"${id}" depends on itself; take it out of its own dependsOn`
        : `no task has the id ${JSON.stringify(name)}; ${remedyFor(name, others)}`,
    );
  });
  return [...new Set(named)].sort((a, b) => a.index - b.index);
}

function remedyFor(name: string, ids: readonly TaskId[]): string {
  if (ids.length === 0 || /^(?:none|)$/i.test(name)) return "write dependsOn: [] for a task that waits for nothing";
  if (name.includes(",")) return `write several as a list: [${name}]`;
  return didYouMean(name, ids);
}

/** A depth-first walk with a stack of its own. Throws at the first cycle. */
function dependenciesFirst(graph: readonly Vertex[]): Set<Vertex> {
  const finished = new Set<Vertex>();
  const entered = new Set<Vertex>();
  const stack: { vertex?: Vertex; rest: Iterator<Vertex> }[] = [{ rest: graph.values() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.next();
    if (next.done) {
      if (top.vertex) finished.add(top.vertex);
      stack.pop();
    } else if (!entered.has(next.value)) {
      entered.add(next.value);
      stack.push({ vertex: next.value, rest: next.value.dependencies.values() });
    } else if (!finished.has(next.value)) {
      const path = stack.flatMap(({ vertex }) => vertex ?? []);
      const cycle = [...path.slice(path.indexOf(next.value)), next.value].map(({ phase }) => phase.id);
      throw new SourceFault(
        [...next.value.phase.keys, "dependsOn"],
        `these tasks wait for each other in a cycle: ${cycle.join(" -> ")}; take one out of a dependsOn`,
      );
    }
  }
  return finished;
}
