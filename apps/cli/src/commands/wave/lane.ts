import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { listWaveRuns } from "@twokey/engine";
import { dependenciesOf, nameOfWave, readWave, wavesIn } from "@twokey/wave";
import { readTextFile } from "../../options/text-file.ts";
import { shellWord } from "../../terminal/text.ts";
import type { WaveProject } from "./project.ts";

export interface LaneEntry {
  file: string;
  isClosed: boolean;
  /** The run that closed it, or else its newest. */
  runId?: string;
}

export function isLane(target: string): boolean {
  return fs.existsSync(target) && fs.statSync(target).isDirectory();
}

export function filesOfLane(folder: string, { cwd }: WaveProject): string[] {
  const files = wavesIn(folder, cwd).map(({ file }) => file);
  if (files.length > 0) return files;
  throw new UsageError(`${folder} has no file named wave-<n>.md; give a folder that has, or one wave file`);
}

/** How each of these waves stands, by the logs of the project's runs. */
export async function standingOf(
  files: readonly string[],
  project: WaveProject,
  worktree: string | undefined,
): Promise<LaneEntry[]> {
  const runs = files.length === 0 ? [] : await listWaveRuns({ cwd: project.cwd, worktree });
  return files.map((file) => {
    const name = nameOfWave(file, project);
    const own = runs.filter((run) => run.lane === name.lane && run.file === name.file);
    const done = own.find(({ isDone }) => isDone);
    return { file, isClosed: done !== undefined, runId: (done ?? own[0])?.runId };
  });
}

export async function awaitedBy(file: string, project: WaveProject): Promise<string[]> {
  return dependenciesOf(readWave(await readTextFile(file), file), project);
}

/** Why a wave cannot start yet, and what to run first. */
export async function obstacleTo(
  file: string,
  project: WaveProject,
  worktree: string | undefined,
): Promise<string | undefined> {
  const open = (await standingOf(await awaitedBy(file, project), project, worktree)).filter(
    ({ isClosed }) => !isClosed,
  );
  if (open.length === 0) return undefined;
  const commands = open.map(
    (wave) =>
      `twokey wave launch ${shellWord(path.normalize(wave.file))}${worktree ? ` --worktree ${shellWord(worktree)}` : ""}`,
  );
  const names = open.map((wave) => wave.file).join(" and ");
  return `${file} depends on ${names}, which ${open.length === 1 ? "is" : "are"} not closed; first run: ${commands.join(" && ")}`;
}
