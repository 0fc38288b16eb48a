import fs from "node:fs";
import path from "node:path";
import { stateFolder } from "@twokey/workspace/internal";
import manifest from "../../../package.json" with { type: "json" };
import { foldersOfProject } from "../../options/config.ts";
import { type Check, versionOf } from "./check.ts";

const OLDEST_NODE = manifest.engines.node.replace(">=", "");
const OLDEST_GIT = "2.39";

export function checkNode(version = process.versions.node): Check {
  if (isAtLeast(version, OLDEST_NODE)) return { name: "node", status: "ok", detail: version };
  return { name: "node", status: "fail", detail: `${version} is too old`, fix: `install Node ${OLDEST_NODE} or later` };
}

export async function checkGit(): Promise<Check> {
  const [name, version, fix] = ["git", await versionOf("git"), `install git ${OLDEST_GIT} or later`];
  if (!version) return { name, status: "fail", detail: "it is not on PATH, or does not run", fix };
  if (isAtLeast(version, OLDEST_GIT)) return { name, status: "ok", detail: version };
  return { name, status: "warn", detail: `${version} is older than twokey supports, and may fail to merge work`, fix };
}

export function checkState(cwd: string): Check {
  const [name, home] = ["state", stateFolder()];
  const root = foldersOfProject(cwd).at(-1) ?? cwd;
  try {
    tryWriting(home);
  } catch (error) {
    const detail = `cannot write to ${home} (${error instanceof Error && "code" in error ? error.code : error})`;
    return { name, status: "fail", detail, fix: "set TWOKEY_HOME to a folder that you can write to" };
  }
  if (!`${home}/`.startsWith(path.join(root, "/"))) return { name, status: "ok", detail: home };
  return {
    name,
    // Outside a repository, this is most likely someone's home folder, where no run was meant to start.
    status: fs.existsSync(path.join(root, ".git")) ? "fail" : "warn",
    detail: `${home} is inside ${root}, so no run can start here`,
    fix: "run twokey in a project's own folder, or set TWOKEY_HOME to a folder outside it",
  };
}

export function checkProcesses(platform = process.platform): Check[] {
  const name = "processes";
  if (platform === "linux") return [];
  if (platform !== "darwin")
    return [{ name, status: "fail", detail: `${platform} is not supported`, fix: "use Linux, WSL or macOS" }];
  const detail = "on macOS, ending the processes that an agent or a check detaches is best effort";
  return [{ name, status: "info", detail, fix: "after a run, look for servers that are still running" }];
}

/** Leaves nothing behind, not even the folder. */
function tryWriting(folder: string): void {
  if (fs.existsSync(folder)) fs.rmdirSync(fs.mkdtempSync(path.join(folder, ".twokey-doctor-")));
  else tryWriting(path.dirname(folder));
}

function isAtLeast(version: string, oldest: string): boolean {
  return version.localeCompare(oldest, "en", { numeric: true }) >= 0;
}
