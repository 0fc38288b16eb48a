import { markdownTable } from "../scripts/markdown-table.mjs";

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {number} value
 * @property {number} [limit] The value that it may not exceed. A comparison has none.
 * @property {boolean} [isFloor] The limit is what it must reach instead.
 * @property {"x" | "MB"} unit
 * @property {string} basis The raw measurements behind the value.
 */

/** @param {Figure} figure */
export function isMet({ value, limit = Number.POSITIVE_INFINITY, isFloor }) {
  return isFloor ? value >= limit : value > 0 && value <= limit;
}

/**
 * A Markdown table, so that it can be pasted into docs/performance.md.
 * @param {readonly Figure[]} figures
 */
export function tableOf(figures) {
  return markdownTable(["Figure", "Measured", "Target", "Met", "Basis"], figures.map(cellsOf));
}

/** @param {Figure} figure */
function cellsOf(figure) {
  const { name, value, limit, unit, basis } = figure;
  const measured = `${value.toFixed(unit === "x" ? 2 : 0)} ${unit}`;
  if (limit === undefined) return [name, measured, "none", "", basis];
  return [
    name,
    measured,
    `at ${figure.isFloor ? "least" : "most"} ${limit} ${unit}`,
    isMet(figure) ? "yes" : "NO",
    basis,
  ];
}
