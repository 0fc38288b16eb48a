import { UsageError } from "@twokey/core";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { exitCodeOf, watch } from "../../terminal/attend.ts";
import { nextStep } from "../../terminal/next-step.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { printResult } from "../../terminal/result.ts";
import { oneLine } from "../../terminal/text.ts";
import { dryRun } from "../run/dry-run.ts";
import { start } from "../run/run.ts";
import { awaitedBy, filesOfLane, isLane, type LaneEntry, obstacleTo, standingOf } from "./lane.ts";
import { prepareWave, type WaveRun } from "./prepare.ts";
import { previewOf } from "./preview.ts";
import { type WaveProject, waveProject } from "./project.ts";

/** Runs one wave file, or the waves of a folder from the first that is not closed. */
export async function launchWave(typed: Options, target: string | undefined): Promise<number> {
  if (target === undefined)
    throw new UsageError("`twokey wave launch` needs a wave file, or a folder that holds wave-<n>.md files");
  const project = waveProject();
  const flags = withPathsFrom(project.cwd, typed);
  const isFolder = isLane(target);
  const files = isFolder ? filesOfLane(target, project) : [target];
  const standing = () => standingOf(files, project, flags.worktree);
  const before = await standing();
  const open = before.filter(({ isClosed }) => !isFolder || !isClosed);
  // A later wave that cannot be read is refused before any spend.
  for (const { file } of open) await awaitedBy(file, project);

  const [first] = open;
  if (!first) {
    if (flags.json) printJson({ status: "DONE", lane: before });
    else printLines(process.stdout, [oneLine(`Every wave of ${target} is closed.`)]);
    return 0;
  }
  if (flags["dry-run"]) {
    const { request, wave } = await prepareWave(first.file, flags, project);
    const warnings = [await obstacleTo(first.file, project, flags.worktree), resumeHint(first), ...wave.warnings];
    const shown = { ...wave, warnings: warnings.filter((warning) => warning !== undefined) };
    return dryRun(request, flags, previewOf(shown, isFolder ? before : undefined));
  }
  // The first run's signal serves them all, so that a Ctrl-C between two waves is not lost.
  let signal: AbortSignal | undefined;
  process.setMaxListeners(process.getMaxListeners() + open.length);
  for (const entry of open) {
    if (isFolder)
      printLines(process.stderr, [oneLine(`Wave ${before.indexOf(entry) + 1} of ${files.length}: ${entry.file}`)]);
    const run = await startable(entry, flags, project);
    const result = await watch(
      run.installed,
      (terminal) => {
        signal ??= terminal.signal;
        return start(run, { ...terminal, signal });
      },
      run.shown,
    );
    printLines(process.stderr, [flags.json ? result.status : ""]);
    if (!flags.json) printResult(result, {});
    if (result.status === "DONE" && entry !== open.at(-1)) continue;
    if (flags.json) printJson({ ...result, next: nextStep(result), ...(isFolder && { lane: await standing() }) });
    return exitCodeOf(result);
  }
  return 0;
}

async function startable(entry: LaneEntry, flags: Options, project: WaveProject): Promise<WaveRun> {
  const obstacle = await obstacleTo(entry.file, project, flags.worktree);
  if (obstacle) throw new UsageError(obstacle);
  const run = await prepareWave(entry.file, flags, project);
  printLines(
    process.stderr,
    [resumeHint(entry), ...run.wave.warnings].flatMap((warning) => (warning ? `Warning: ${oneLine(warning)}` : [])),
  );
  return run;
}

function resumeHint({ file, isClosed, runId }: LaneEntry): string | undefined {
  if (runId === undefined) return undefined;
  if (isClosed) return `run ${runId} has closed ${file} already`;
  return `${file} has an unfinished run; a launch starts anew, and \`twokey run --resume ${runId}\` goes on with that one`;
}
