import { UsageError } from "@twokey/core";
import type { Host } from "@twokey/engine";
import { Lane, type LaneEntry } from "@twokey/engine/internal";
import { oneLine } from "@twokey/runs/internal";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { exitCodeOf, watch } from "../../terminal/attend.ts";
import { nextStep } from "../../terminal/next-step.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { printResult } from "../../terminal/result.ts";
import { dryRun } from "../run/dry-run.ts";
import { start } from "../run/run.ts";
import { prepareWave } from "./prepare.ts";
import { previewOf } from "./preview.ts";
import { waveProject } from "./project.ts";

/** Runs one wave file, or the waves of a folder from the first that is not closed. */
export async function launchWave(typed: Options, target: string | undefined): Promise<number> {
  if (target === undefined)
    throw new UsageError("`twokey wave launch` needs a wave file, or a folder that holds wave-<n>.md files");
  const project = waveProject();
  const flags = withPathsFrom(project.cwd, typed);
  const lane = new Lane(target, project, flags.worktree);
  const listing = async () => (lane.isFolder ? await lane.entries() : undefined);

  const [first] = await lane.open();
  if (first && flags["dry-run"]) {
    const { request, wave } = await prepareWave(first.file, flags, project);
    const warnings = [await lane.obstacleTo(first.file), resumeHint(first), ...wave.warnings];
    const shown = { ...wave, warnings: warnings.filter((warning) => warning !== undefined) };
    return dryRun(request, flags, previewOf(shown, await listing()));
  }

  // The first run's signal serves them all, so that a Ctrl-C between two waves is not lost.
  let signal: AbortSignal | undefined;
  process.setMaxListeners(process.getMaxListeners() + lane.files.length);
  const result = await lane.run(async (entry) => {
    if (lane.isFolder)
      printLines(process.stderr, [
        oneLine(`Wave ${lane.files.indexOf(entry.file) + 1} of ${lane.files.length}: ${entry.file}`),
      ]);
    const run = await prepareWave(entry.file, flags, project);
    const warnings = [resumeHint(entry), ...run.wave.warnings];
    printLines(
      process.stderr,
      warnings.flatMap((warning) => (warning ? `Warning: ${oneLine(warning)}` : [])),
    );
    const drive = (terminal: Omit<Host, "harness">) => {
      signal ??= terminal.signal;
      return start(run, { ...terminal, signal });
    };
    const ended = await watch(run.installed, drive, run.shown);
    printLines(process.stderr, [flags.json ? ended.status : ""]);
    if (!flags.json) printResult(ended, {});
    return ended;
  });

  if (flags.json)
    printJson({ ...(result ? { ...result, next: nextStep(result) } : { status: "DONE" }), lane: await listing() });
  else if (!result) printLines(process.stdout, [oneLine(`Every wave of ${target} is closed.`)]);
  return result ? exitCodeOf(result) : 0;
}

function resumeHint({ file, isClosed, runId }: LaneEntry): string | undefined {
  if (runId === undefined) return undefined;
  if (isClosed) return `run ${runId} has closed ${file} already`;
  return `${file} has an unfinished run; a launch starts anew, and \`twokey run --resume ${runId}\` goes on with that one`;
}
