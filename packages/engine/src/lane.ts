import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { shellWord } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";
import { listWaveRuns } from "@twokey/runs/internal";
import { dependenciesOf, nameOfWave, readWave, type Surroundings, wavesIn } from "@twokey/wave";
import { driveGraph } from "./loop/drive-graph.ts";

export interface LaneEntry {
  file: string;
  isClosed: boolean;
  /** The run that closed it, or else its newest. */
  runId?: string;
}

type Project = Pick<Surroundings, "cwd" | "root" | "read">;

/** A folder of wave files that run in order, or one such file. The logs of its runs are its only record. */
export class Lane {
  readonly isFolder: boolean;
  readonly files: readonly string[];
  readonly #project: Project;
  readonly #worktree: string | undefined;

  constructor(target: string, project: Project, worktree?: string) {
    this.isFolder = fs.existsSync(target) && fs.statSync(target).isDirectory();
    this.files = this.isFolder ? wavesIn(target, project.cwd).map(({ file }) => file) : [target];
    if (this.files.length === 0)
      throw new UsageError(`${target} has no file named wave-<n>.md; give a folder that has, or one wave file`);
    this.#project = project;
    this.#worktree = worktree;
  }

  async entries(files = this.files): Promise<LaneEntry[]> {
    const runs = files.length === 0 ? [] : await listWaveRuns({ cwd: this.#project.cwd, worktree: this.#worktree });
    return files.map((file) => {
      const name = nameOfWave(file, this.#project);
      const own = runs.filter((run) => run.lane === name.lane && run.file === name.file);
      const done = own.find(({ isDone }) => isDone);
      return { file, isClosed: done !== undefined, runId: (done ?? own[0])?.runId };
    });
  }

  /** The waves that a launch would run. One that cannot be read is refused here, before any spend. */
  async open(): Promise<LaneEntry[]> {
    const open = (await this.entries()).filter(({ isClosed }) => !this.isFolder || !isClosed);
    for (const { file } of open) await this.#awaitedBy(file);
    return open;
  }

  /** Why a wave cannot start yet, and what to run first. */
  async obstacleTo(file: string): Promise<string | undefined> {
    const open = (await this.entries(await this.#awaitedBy(file))).filter(({ isClosed }) => !isClosed);
    if (open.length === 0) return undefined;
    const where = this.#worktree ? ` --worktree ${shellWord(this.#worktree)}` : "";
    const commands = open.map((wave) => `twokey wave launch ${shellWord(path.normalize(wave.file))}${where}`);
    const names = open.map((wave) => wave.file).join(" and ");
    return `${file} depends on ${names}, which ${open.length === 1 ? "is" : "are"} not closed; first run: ${commands.join(" && ")}`;
  }

  /** Has `start` run each open wave in turn, and returns the result of the first that is not DONE, or else of the last. */
  async run(start: (entry: LaneEntry) => Promise<RunResult>): Promise<RunResult | undefined> {
    let result: RunResult | undefined;
    const tasks = (await this.open()).map((entry, place) => ({
      id: `wave-${place}`,
      dependsOn: place > 0 ? [`wave-${place - 1}`] : [],
      run: async () => {
        const obstacle = await this.obstacleTo(entry.file);
        if (obstacle) throw new UsageError(obstacle);
        result = await start(entry);
        return result.reason ?? undefined;
      },
    }));
    await driveGraph(tasks, { slots: 1 });
    return result;
  }

  async #awaitedBy(file: string): Promise<string[]> {
    const text = await this.#project.read(file);
    if (text === undefined) throw new UsageError(`cannot read ${file}: there is no such file; check the path`);
    return dependenciesOf(readWave(text, file), this.#project);
  }
}
