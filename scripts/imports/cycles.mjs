import path from "node:path";

/** @import { Import, Member } from "./read-workspace.mjs" */

/**
 * One line for each circle of imports among the files and folders that share a folder. An import of a type counts.
 * @param {Member} member
 */
export function cyclesIn({ imports }) {
  /** @type {Map<string, Map<string, Import>>} */
  const graph = new Map();
  for (const imported of imports.filter(({ specifier }) => specifier.startsWith("."))) {
    const [from, to] = siblingsOf(imported.file, path.join(path.dirname(imported.file), imported.specifier));
    graph.set(from, (graph.get(from) ?? new Map()).set(to, imported));
  }

  /** @type {string[]} */
  const found = [];
  const finished = new Set();
  /** @param {string} node @param {string[]} way */
  const visit = (node, way) => {
    if (finished.has(node)) return;
    for (const [next, { file, line, specifier }] of graph.get(node) ?? []) {
      if (!way.includes(next)) visit(next, [...way, next]);
      else {
        const circle = [...way.slice(way.indexOf(next)), next].map((one) => path.basename(one)).join(" -> ");
        found.push(`${file}:${line}: imports ${specifier}, which closes the cycle ${circle}`);
      }
    }
    finished.add(node);
  };
  for (const node of graph.keys()) visit(node, [node]);
  return found;
}

/**
 * Each path, cut after the first name in which the two differ.
 * @param {string} first
 * @param {string} second
 * @returns {[string, string]}
 */
function siblingsOf(first, second) {
  const [names, others] = [first.split(path.sep), second.split(path.sep)];
  const length = names.findIndex((name, index) => name !== others[index]) + 1;
  return [names.slice(0, length).join(path.sep), others.slice(0, length).join(path.sep)];
}
