import { counted } from "@twokey/core/internal";
import { exportRun, listRuns, showRun } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines, safeJson } from "../../terminal/print.ts";

/** With no id, every run that has ended, oldest first. Exits 1 only if runs were skipped and none was written. */
export async function exportRuns({ json }: Options, ...named: string[]): Promise<number> {
  const cwd = process.cwd();
  // Among several, one that cannot be read is skipped below.
  const find = (id: string) =>
    named.length > 1 ? showRun({ id, cwd }).catch(() => ({ runId: id })) : showRun({ id, cwd });
  const runs =
    named.length > 0
      ? await Promise.all(named.map(find))
      : listRuns()
          .filter(({ status }) => status !== "RUNNING")
          .reverse();
  const ids = new Set(runs.map(({ runId }) => runId));
  const gathered: unknown[] = [];
  let written = 0;
  for (const id of ids) {
    try {
      const trajectory = await exportRun({ id, cwd });
      if (json) gathered.push(trajectory);
      else if (await writeLine(trajectory)) return 0;
      written += 1;
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      printLines(process.stderr, [oneLine(`Warning: run ${id} is skipped: ${cause}`)]);
    }
  }
  if (json) printJson(gathered);
  printLines(process.stderr, [`Exported ${counted(written, "run")}.`]);
  return written === 0 && ids.size > 0 ? 1 : 0;
}

/** Waits for the reader, and gives an error if that has gone. */
function writeLine(value: unknown): Promise<Error | null | undefined> {
  return new Promise((resolve) => process.stdout.write(`${safeJson(value)}\n`, resolve));
}
