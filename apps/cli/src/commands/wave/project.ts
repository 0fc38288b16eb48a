import fs from "node:fs";
import path from "node:path";
import type { Surroundings } from "@twokey/wave";
import { installedClis, whatRuns } from "../../harnesses.ts";
import { foldersOfProject } from "../../options/config.ts";
import { readTextFile } from "../../options/text-file.ts";
import type { NewRun } from "../run/request.ts";

export type WaveProject = Pick<Surroundings, "cwd" | "root" | "read">;

export function waveProject(): WaveProject {
  const cwd = process.cwd();
  const read = async (file: string) => (fs.existsSync(path.resolve(cwd, file)) ? readTextFile(file) : undefined);
  return { cwd, root: foldersOfProject(cwd).at(-1) ?? cwd, read };
}

/** The agents that a wave may use in this run. */
export function agentsOf({ request, installed }: NewRun): Pick<Surroundings, "harness" | "isInstalled"> {
  const { worker, reviewer, fallbacks = [] } = request.settings;
  const clis = installed ?? installedClis(request.cwd);
  const isInRun = (name: string) => [worker, reviewer, ...fallbacks].some((spec) => spec?.harness === name);
  return {
    harness: { name: worker.harness, isNamed: installed === undefined },
    isInstalled: (name) => (whatRuns(name) === "cli" ? clis.includes(name) : isInRun(name) || undefined),
  };
}
