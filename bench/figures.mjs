import { markdownTable } from "../scripts/markdown-table.mjs";

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {number} value
 * @property {number} [limit] The value that it may not exceed. A comparison has none.
 * @property {boolean} [isFloor] The limit is what it must reach instead.
 * @property {"x" | "MB" | "%" | "ms"} unit
 * @property {string} basis The raw measurements behind the value.
 */

const DECIMALS = { x: 2, MB: 0, ms: 0, "%": 1 };

/** @param {Figure} figure */
export function isMet({ value, limit, isFloor }) {
  return isFloor ? value >= (limit ?? 0) : value > 0 && value <= (limit ?? Number.POSITIVE_INFINITY);
}

/**
 * A Markdown table, so that it can be pasted into docs/contributing/performance.md.
 * @param {readonly Figure[]} figures
 */
export function tableOf(figures) {
  return markdownTable(["Figure", "Measured", "Target", "Met", "Basis"], figures.map(cellsOf));
}

/** @param {Figure} figure */
function cellsOf(figure) {
  const { name, value, limit, unit, basis } = figure;
  const measured = `${value.toFixed(DECIMALS[unit])} ${unit}`;
  if (limit === undefined) return [name, measured, "none", "", basis];
  return [
    name,
    measured,
    `at ${figure.isFloor ? "least" : "most"} ${limit} ${unit}`,
    isMet(figure) ? "yes" : "NO",
    basis,
  ];
}
