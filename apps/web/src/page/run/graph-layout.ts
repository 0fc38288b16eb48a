import { graphlib, layout } from "@dagrejs/dagre";
import type { TaskRow } from "../../server/run-page.ts";

const HEIGHT = 52;
const WIDTH = { least: 150, most: 260, aroundName: 56, letter: 7.5 };

export interface Layout {
  size: { width: number; height: number };
  nodes: { task: TaskRow; left: number; top: number }[];
  edges: { path: string; isMet: boolean }[];
  width: number;
  height: number;
}

type Point = { x: number; y: number };

/** Tasks go from left to right, and an edge goes round those in its way. One that others imply is left out. */
export function layOut(tasks: readonly TaskRow[]): Layout {
  const longest = Math.max(...tasks.map(({ id, machine }) => (machine ? 24 : id.length)));
  const size = {
    width: Math.min(WIDTH.most, Math.max(WIDTH.least, WIDTH.aroundName + WIDTH.letter * longest)),
    height: HEIGHT,
  };
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 14, edgesep: 14, ranksep: 44, marginy: 4 });
  // By number, since an id such as "constructor" is no safe key.
  const keys = new Map(tasks.map(({ id }, index) => [id, `${index}`]));
  for (const key of keys.values()) graph.setNode(key, { ...size });
  for (const [from, to] of directNeeds(tasks)) graph.setEdge(keys.get(from) ?? "", keys.get(to) ?? "", {});
  layout(graph);

  const centreOf = (key: string): Point => graph.node(key);
  const edges = graph.edges().map((edge: { v: string; w: string }) => {
    const [from, to] = [centreOf(edge.v), centreOf(edge.w)];
    const between = (graph.edge(edge).points as Point[]).slice(1, -1);
    // Where it crosses a column of tasks, it keeps level for their whole width.
    const crossings = between.filter((_, index) => index % 2 === 1);
    const levels = [from, ...crossings, to];
    const steps = levels.slice(1).map(({ x, y }, index) => {
      const [start = from, end] = [levels[index], x - size.width / 2];
      const middle = (start.x + x) / 2;
      return `H${start.x + size.width / 2}C${middle} ${start.y} ${middle} ${y} ${end} ${y}`;
    });
    return {
      path: `M${from.x + size.width / 2} ${from.y}${steps.join("")}`,
      isMet: tasks[Number(edge.v)]?.status === "DONE",
    };
  });
  const nodes = tasks.map((task, index) => {
    const { x, y } = centreOf(`${index}`);
    return { task, left: x - size.width / 2, top: y - HEIGHT / 2 };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { size, nodes, edges, width, height: height + 14 };
}

function directNeeds(tasks: readonly TaskRow[]): [from: string, to: string][] {
  const others = tasks.map(({ id }) => id).filter((id) => id !== "main");
  const needs = new Map(tasks.map(({ id, dependsOn }) => [id, id === "main" ? others : dependsOn]));
  const known = new Map<string, Set<string>>();
  const above = (id: string): Set<string> => {
    const found = known.get(id) ?? new Set(needs.get(id)?.flatMap((parent) => [parent, ...above(parent)]));
    known.set(id, found);
    return found;
  };
  return [...needs].flatMap(([id, parents]) =>
    parents
      .filter((parent) => !parents.some((other) => above(other).has(parent)))
      .map((parent): [string, string] => [parent, id]),
  );
}
