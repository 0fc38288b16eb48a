import type { TaskRow } from "../../server/run-page.ts";

const HEIGHT = 52;
const GAP = 44;
const ROW = HEIGHT + 12;

export interface Layout {
  size: { width: number; height: number };
  nodes: { task: TaskRow; left: number; top: number }[];
  edges: { path: string; isMet: boolean }[];
  width: number;
  height: number;
}

/** Each task stands one column after the last that it needs. An edge that others imply is left out. */
export function layOut(tasks: readonly TaskRow[]): Layout {
  const size = { width: tasks.some(({ machine }) => machine) ? 230 : 150, height: HEIGHT };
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
    column.map((task, row) => ({
      task,
      left: depth * (size.width + GAP),
      top: (row + (rows - column.length) / 2) * ROW,
    })),
  );
  const edges = nodes.flatMap((to) => {
    const parents = needs.get(to.task.id) ?? [];
    const isDirect = (id: string) => parents.includes(id) && !parents.some((other) => ancestry(other).above.has(id));
    return nodes
      .filter(({ task }) => isDirect(task.id))
      .map((from) => {
        const [start, end] = [from.top + HEIGHT / 2, to.top + HEIGHT / 2];
        const bend = to.left - GAP / 2;
        const path = `M${from.left + size.width} ${start}H${to.left - GAP}C${bend} ${start} ${bend} ${end} ${to.left} ${end}`;
        return { path, isMet: from.task.status === "DONE" };
      });
  });
  return {
    size,
    nodes,
    edges,
    width: (columns.length - 1) * (size.width + GAP) + size.width,
    height: (rows - 1) * ROW + HEIGHT,
  };
}
