import type { TaskRow } from "../../server/run-page.ts";

export const NODE = { width: 150, height: 52 };
const COLUMN = NODE.width + 44;
const ROW = NODE.height + 12;

export interface Layout {
  nodes: { task: TaskRow; left: number; top: number }[];
  edges: { path: string; isMet: boolean }[];
  width: number;
  height: number;
}

/** Each task stands one column after the last that it needs. An edge that others imply is left out. */
export function layOut(tasks: readonly TaskRow[]): Layout {
  const others = tasks.map(({ id }) => id).filter((id) => id !== "main");
  const needs = new Map(tasks.map(({ id, dependsOn }) => [id, id === "main" ? others : dependsOn]));
  const known = new Map<string, { depth: number; above: Set<string> }>();
  const ancestry = (id: string): { depth: number; above: Set<string> } => {
    const parents = needs.get(id) ?? [];
    const found = known.get(id) ?? {
      depth: Math.max(-1, ...parents.map((parent) => ancestry(parent).depth)) + 1,
      above: new Set(parents.flatMap((parent) => [parent, ...ancestry(parent).above])),
    };
    known.set(id, found);
    return found;
  };

  const columns: TaskRow[][] = [];
  for (const task of tasks) {
    const { depth } = ancestry(task.id);
    columns[depth] = [...(columns[depth] ?? []), task];
  }
  const rows = Math.max(...columns.flatMap(({ length }) => length));
  const nodes = columns.flatMap((column, depth) =>
    column.map((task, row) => ({ task, left: depth * COLUMN, top: (row + (rows - column.length) / 2) * ROW })),
  );
  const edges = nodes.flatMap((to) => {
    const parents = needs.get(to.task.id) ?? [];
    const isDirect = (id: string) => parents.includes(id) && !parents.some((other) => ancestry(other).above.has(id));
    return nodes
      .filter(({ task }) => isDirect(task.id))
      .map((from) => {
        const [start, end] = [from.top + NODE.height / 2, to.top + NODE.height / 2];
        const gap = COLUMN - NODE.width;
        const bend = to.left - gap / 2;
        const path = `M${from.left + NODE.width} ${start}H${to.left - gap}C${bend} ${start} ${bend} ${end} ${to.left} ${end}`;
        return { path, isMet: from.task.status === "DONE" };
      });
  });
  return { nodes, edges, width: (columns.length - 1) * COLUMN + NODE.width, height: (rows - 1) * ROW + NODE.height };
}
