import path from "node:path";
import { listRuns } from "@twokey/engine";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { paintStatus } from "../../terminal/result.ts";
import { clip, formatAge, oneLine, paletteFor } from "../../terminal/text.ts";

const HEADINGS = ["RUN", "STATUS", "ITER", "STARTED", "FOLDER", "GOAL"];

export function list({ json }: Options): number {
  const runs = listRuns();
  if (json) printJson(runs);
  else if (runs.length === 0)
    printLines(process.stdout, ["There are no runs yet. `twokey demo` shows what one looks like."]);
  else {
    const rows = runs.map((run) => [
      run.runId,
      run.status,
      String(run.iterations),
      formatAge(Date.now() - Date.parse(run.startedAt)),
      clip(oneLine(path.basename(run.folder ?? "?")), 16),
      oneLine((run.goal ?? run.reason?.message ?? "").slice(0, 300)),
    ]);
    printLines(process.stdout, table([HEADINGS, ...rows]));
  }
  return 0;
}

function table(rows: readonly string[][]): string[] {
  const palette = paletteFor(process.stdout);
  const widths = HEADINGS.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row, index) => {
    const padded = row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
    const line = clip(padded.trimEnd(), process.stdout.columns || 160);
    return index === 0 ? palette.dim(line) : line.replace(/\b[A-Z]{4,}\b/, (status) => paintStatus(status, palette));
  });
}
