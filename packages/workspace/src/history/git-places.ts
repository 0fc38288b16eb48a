import fs from "node:fs";
import path from "node:path";
import { splitNul } from "../git/path-list.ts";
import { askRepository, oneLine } from "../git/run-git.ts";

/** Where a repository keeps what decides which programs git runs. All paths are absolute. */
export interface GitPlaces {
  /** The git directory, or for a linked worktree the one that it shares. */
  directory: string;
  /** Hook folders, included config files, each `.git` that points elsewhere, and the folders of absent submodules. */
  steering: string[];
}

const GITLINK = "160000 ";

export async function gitPlaces(root: string): Promise<GitPlaces> {
  const [layout, origins, entries] = await Promise.all([
    askRepository(root, ["rev-parse", "--path-format=absolute", "--git-common-dir", "--git-path", "hooks"]),
    askRepository(root, ["config", "-z", "--list", "--show-origin", "--name-only"]),
    askRepository(root, ["ls-files", "-z", "--stage"]),
  ]);
  const [directory = "", hooks = ""] = oneLine(layout).split("\n");
  const configs = splitNul(origins).flatMap((row) => (row.startsWith("file:") ? path.resolve(root, row.slice(5)) : []));
  const submodules = splitNul(entries)
    .filter((row) => row.startsWith(GITLINK))
    .map((row) => path.join(root, row.slice(row.indexOf("\t") + 1)));
  const inner = await Promise.all(submodules.map(steeringOfSubmodule));
  const steering = new Set([path.join(root, ".git"), hooks, ...configs, ...inner.flat()]);
  return { directory, steering: [...steering].filter((place) => !`${place}/`.startsWith(`${directory}/`)) };
}

async function steeringOfSubmodule(folder: string): Promise<string[]> {
  const git = path.join(folder, ".git");
  if (!fs.existsSync(git)) return [folder];
  const places = await gitPlaces(folder).catch(() => undefined);
  return [git, ...(places?.steering ?? [])];
}
