/**
 * A table with its columns lined up, as the formatter would leave it.
 * @param {readonly string[]} headings
 * @param {readonly (readonly string[])[]} body
 */
export function markdownTable(headings, body) {
  const rows = [headings, ...body].map((row) => row.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = headings.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
