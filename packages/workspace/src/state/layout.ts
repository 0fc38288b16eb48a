import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type TaskId, UsageError } from "@twokey/core";
import type { Project, RunId } from "@twokey/core/internal";
import { CheckoutRecord, readRecord } from "./worktree-records.ts";

/** Where one run's files are. The layout is `projects/<name>-<hash>/runs/<start time>-<id>` under the state folder. */
export interface RunLocation {
  runId: RunId;
  createdAt: number;
  folder: string;
  logPath: string;
  projectFolder: string;
}

const RUN_FOLDER = /^(\d{1,15})-([0-9a-z]+)$/;

/** `$TWOKEY_HOME`, or else the XDG state folder. */
export function stateFolder(chosen?: string): string {
  const { TWOKEY_HOME, XDG_STATE_HOME = "" } = process.env;
  // The XDG specification has a relative path ignored.
  const xdg = path.isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : path.join(os.homedir(), ".local", "state");
  return realPath(path.resolve(chosen || TWOKEY_HOME || path.join(xdg, "twokey")));
}

export function projectFolder(home: string, { root }: Pick<Project, "root">): string {
  const name = path
    .basename(root)
    .replace(/[^\w.-]+/g, "_")
    .slice(0, 30);
  return path.join(home, "projects", `${name}-${createHash("sha256").update(root).digest("hex").slice(0, 10)}`);
}

/** Where the named worktrees of the repository with this main checkout are. */
export function worktreesFolder(home: string, root: string): string {
  return path.join(home, "worktrees", path.basename(projectFolder(home, { root })));
}

/**
 * Creates the project's state folder, where neither the worker nor `git clean` will come across it. `origin` is the
 * user's folder, if the project is a named worktree.
 */
export function createProjectFolder(home: string, project: Project, origin = project.root): string {
  const remedy = "set TWOKEY_HOME to a folder";
  if (`${home}/`.startsWith(path.join(origin, "/"))) {
    throw new UsageError(
      `twokey's state (${home}) would be inside ${origin}; run it in a project's own folder, or ${remedy} outside`,
    );
  }
  const folder = projectFolder(home, project);
  try {
    fs.mkdirSync(path.join(folder, "runs"), { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    const cause = error instanceof Error && "code" in error ? error.code : error;
    throw new UsageError(`cannot write to ${home} (${cause}); ${remedy} that you can write to`);
  }
  return folder;
}

/** What is kept of the sessions that `twokey hook` gates. */
export function sessionsFolder(home: string): string {
  return path.join(home, "sessions");
}

export function storeFolder(project: string): string {
  return path.join(project, "store.git");
}

export function newRunLocation(project: string): RunLocation {
  return locate(project, Date.now(), randomBytes(5).toString("hex"));
}

/** Newest first. */
export function runsIn(projects: readonly string[]): RunLocation[] {
  return runFoldersIn(projects).filter(({ logPath }) => fs.existsSync(logPath));
}

/** The same, with the folders that have no log and so are no run. */
export function runFoldersIn(projects: readonly string[]): RunLocation[] {
  const runs = projects.flatMap((project) =>
    namesIn(path.join(project, "runs")).flatMap((name) => {
      const [, createdAt, runId] = RUN_FOLDER.exec(name) ?? [];
      return runId ? [locate(project, Number(createdAt), runId)] : [];
    }),
  );
  return runs.sort((a, b) => b.createdAt - a.createdAt);
}

export function allProjects(home: string): string[] {
  return namesIn(path.join(home, "projects")).map((name) => path.join(home, "projects", name));
}

/** `id` is a run's id, a unique prefix of one, or `last`: the newest run of `cwd`'s project and its named worktrees. */
export function findRun(home: string, cwd: string, id: string): RunLocation {
  if (id === "last") return lastRun(home, realPath(path.resolve(cwd)), cwd);
  const matches = id === "" ? [] : runsIn(allProjects(home)).filter(({ runId }) => runId.startsWith(id.toLowerCase()));
  const [only, ...others] = matches;
  if (!only) throw new UsageError(`no run has an id that starts with "${id}"; \`twokey runs list\` shows them all`);
  if (others.length === 0) return only;
  const ids = matches.slice(0, 5).map(({ runId }) => runId);
  throw new UsageError(`"${id}" fits ${matches.length} runs (${ids.join(", ")}); give more of the id`);
}

function lastRun(home: string, root: string, cwd: string): RunLocation {
  const [last] = runsIn([projectFolder(home, { root }), ...worktreeProjects(home, root)]);
  if (last) return last;
  if (root !== path.dirname(root) && !fs.existsSync(path.join(root, ".git")))
    return lastRun(home, path.dirname(root), cwd);
  throw new UsageError(`there has been no run in ${cwd} yet; \`twokey runs list\` shows those of other projects`);
}

function worktreeProjects(home: string, root: string): string[] {
  if (!fs.existsSync(path.join(root, ".git"))) return [];
  return allProjects(home).filter((project) => {
    try {
      const record = readRecord(project, CheckoutRecord);
      return record?.origin === root || record?.repository === root;
    } catch {
      // A damaged record may be another project's, and must not hide this one's runs.
      return false;
    }
  });
}

function locate(project: string, createdAt: number, runId: RunId): RunLocation {
  // `path.join` would take a tenth of the time of listing a thousand runs.
  const folder = `${project}/runs/${createdAt}-${runId}`;
  return { runId, createdAt, folder, logPath: `${folder}/log.jsonl`, projectFolder: project };
}

function namesIn(folder: string): string[] {
  return fs.existsSync(folder) && fs.statSync(folder).isDirectory() ? fs.readdirSync(folder) : [];
}

/** The real path of something that may not exist yet. */
function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : path.join(realPath(path.dirname(file)), path.basename(file));
}

export function controlFolder({ folder }: RunLocation): string {
  return path.join(folder, "control");
}

export interface RunQuery {
  /** A run's id, a unique prefix of one, or `last` for the newest run of the project that holds `cwd`. */
  id: string;
  cwd: string;
}

/** Outside the task's checkout, and its worker's to write to. */
export function taskFolder({ folder }: Pick<RunLocation, "folder">, task: TaskId): string {
  return path.join(folder, "tasks", encodeURIComponent(task));
}
