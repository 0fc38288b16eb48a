import { showRun, stopRun } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";

export async function stop({ json }: Options, id = "last"): Promise<number> {
  const cwd = process.cwd();
  const { runId, status } = await showRun({ id: await stopRun({ id, cwd }), cwd });
  const lines: Partial<Record<typeof status, string>> = {
    RUNNING: `Run ${runId} was told to stop, and has not ended yet. \`twokey runs watch ${runId}\` waits for that.`,
    DONE: `Run ${runId} was DONE before it could be stopped.`,
  };
  if (json) printJson({ runId, status });
  else printLines(process.stdout, [lines[status] ?? `Run ${runId} is stopped. To go on: twokey --resume ${runId}`]);
  return status === "RUNNING" ? 1 : 0;
}
