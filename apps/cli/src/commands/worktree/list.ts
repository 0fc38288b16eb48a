import { listWorktrees } from "@twokey/wave/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome, paletteFor, wrapped } from "../../terminal/text.ts";

const HEADINGS = ["NAME", "BRANCH", "RUN", "FILES", "AHEAD", "PATH"];

export async function listNamed({ json }: Options): Promise<number> {
  const worktrees = await listWorktrees({ cwd: process.cwd() });
  if (json) printJson(worktrees);
  else if (worktrees.length === 0)
    printLines(
      process.stdout,
      wrapped("This project has no named worktrees. A run with --worktree NAME makes one.", paletteFor(process.stdout)),
    );
  else {
    const rows = worktrees.map(({ name, branch, liveRun, missing, unsaved, ahead, path }) => {
      const files = missing ? "missing" : unsaved ? "unsaved" : "clean";
      return [name, branch, liveRun ?? "-", files, String(ahead), fromHome(path)];
    });
    const widths = HEADINGS.map((heading, at) => Math.max(heading.length, ...rows.map((row) => row[at]?.length ?? 0)));
    const line = (row: string[]) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd();
    printLines(process.stdout, [paletteFor(process.stdout).dim(line(HEADINGS)), ...rows.map(line)]);
  }
  return 0;
}
