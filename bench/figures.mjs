/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {number} value
 * @property {number} limit The value that it may not exceed.
 * @property {"x" | "MB"} unit
 * @property {string} basis The raw measurements behind the value.
 */

/** @param {Figure} figure */
export function isMet({ value, limit }) {
  return value > 0 && value <= limit;
}

/**
 * A Markdown table, so that it can be pasted into docs/performance.md.
 * @param {readonly Figure[]} figures
 */
export function tableOf(figures) {
  const headings = ["Figure", "Measured", "Target", "Met", "Basis"];
  const rows = [headings, ...figures.map(cellsOf)];
  const widths = headings.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** @param {Figure} figure */
function cellsOf(figure) {
  const { name, value, limit, unit, basis } = figure;
  const measured = `${value.toFixed(unit === "x" ? 2 : 0)} ${unit}`;
  return [name, measured, `at most ${limit} ${unit}`, isMet(figure) ? "yes" : "NO", basis];
}
