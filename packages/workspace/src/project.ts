import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { Project } from "@twokey/core/internal";
import { askRepository, GitError, oneLine } from "./git/run-git.ts";

const OLDEST_GIT = [2, 39] as const;

/** The repository that holds `folder`; or the folder alone, if there is none or the repository ignores it. */
export async function findProject(folder: string): Promise<Project> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${folder} is not a folder; run twokey in the project that it should work on`);
  }
  const here = fs.realpathSync(folder);
  const found = repositoryRoot(here);
  // A git that is too old is the better explanation.
  found.catch(() => undefined);
  await requireGit(here);
  const root = await found;
  const isOwn = root !== undefined && (root === here || !(await isIgnored(here)));
  return isOwn
    ? { root, folder: path.relative(root, here), isRepository: true }
    : { root: here, folder: "", isRepository: false };
}

async function requireGit(cwd: string): Promise<void> {
  const wanted = `install git ${OLDEST_GIT.join(".")} or newer`;
  const output = await askRepository(cwd, ["--version"]).catch(() => undefined);
  if (!output) throw new UsageError(`git was not found on PATH; ${wanted}`);
  const [major = 0, minor = 0] = (/(\d+)\.(\d+)/.exec(output.toString()) ?? []).slice(1).map(Number);
  if (major < OLDEST_GIT[0] || (major === OLDEST_GIT[0] && minor < OLDEST_GIT[1])) {
    throw new UsageError(`git ${major}.${minor} is too old; ${wanted}`);
  }
}

async function repositoryRoot(cwd: string): Promise<string | undefined> {
  try {
    return fs.realpathSync(oneLine(await askRepository(cwd, ["rev-parse", "--show-toplevel"])));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (/^not a git repository \(or any/.test(error.detail)) return undefined;
    throw new UsageError(`git cannot use ${cwd}: ${error.detail}; make \`git status\` work there first`);
  }
}

async function isIgnored(cwd: string): Promise<boolean> {
  return (await askRepository(cwd, ["check-ignore", "."], [1])).length > 0;
}
