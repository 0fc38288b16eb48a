import type { RunId, Wave } from "@twokey/core/internal";
import { findDestination } from "@twokey/wave/internal";
import { findProject } from "@twokey/workspace";
import { projectFolder, type RunLocation, runsIn, stateFolder } from "@twokey/workspace/internal";
import { openLog } from "./log/open-log.ts";

export interface WaveRun extends Pick<Wave, "lane" | "file"> {
  runId: RunId;
  isDone: boolean;
}

/**
 * A project's runs of wave files, newest first. Their logs are the only record of which waves are closed. Those in a
 * named worktree count only there, since their work is nowhere else.
 */
export async function listWaveRuns(
  { cwd, worktree }: { cwd: string; worktree?: string },
  { home }: { home?: string } = {},
): Promise<WaveRun[]> {
  const state = stateFolder(home);
  const user = await findProject(cwd);
  const projects = worktree === undefined ? [user] : [user, (await findDestination(state, user, worktree)).project];
  return runsIn(projects.map((project) => projectFolder(state, project))).flatMap(waveRunAt);
}

function waveRunAt(location: RunLocation): WaveRun[] {
  try {
    const state = openLog(location).log?.state;
    const wave = state?.planning?.plan?.wave;
    if (!wave || state.folder?.isUndone) return [];
    return [{ runId: location.runId, lane: wave.lane, file: wave.file, isDone: state.status === "done" }];
  } catch {
    // A log that cannot be read closes nothing, and hides no other.
    return [];
  }
}
