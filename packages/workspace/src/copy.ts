import fs from "node:fs";
import path from "node:path";
import { excerptText, runProcess } from "@twokey/process";
import { pathBytes } from "./git/path-list.ts";

// Never hard links: a write in place to the clone would change the original.
const COPY_FLAGS = process.platform === "darwin" ? [["-cpR"], ["-pR"]] : [["-a", "--reflink=auto"], ["-pPR"]];

/** Clones files and folders, by copy-on-write where the file system has it. Returns those that could not be read. */
export async function clonePaths(
  entries: readonly string[],
  folders: { from: string; to: string },
  signal?: AbortSignal,
): Promise<string[]> {
  const failed: string[] = [];
  for (const entry of entries) {
    signal?.throwIfAborted();
    await clone(path.join(folders.from, entry), path.join(folders.to, entry), signal).catch((error: unknown) => {
      if (String(error).includes("No space left") || String(error).includes("ENOSPC")) throw error;
      failed.push(entry);
    });
  }
  signal?.throwIfAborted();
  return failed;
}

export async function sizeInBytes(file: string): Promise<number> {
  const stat = fs.lstatSync(pathBytes(file), { throwIfNoEntry: false });
  if (!stat?.isDirectory()) return stat?.size ?? 0;
  const { stdout } = await runProcess({ command: "du", args: ["-sk", file], cwd: "/", env: process.env });
  return (Number.parseInt(stdout.head, 10) || 0) * 1024;
}

/** Like `rm -rf`, and also for folders that their owner made read-only, as Go does with its module cache. */
export async function removePath(file: string): Promise<void> {
  try {
    fs.rmSync(pathBytes(file), { recursive: true, force: true });
  } catch {
    await runProcess({ command: "chmod", args: ["-R", "u+rwX", file], cwd: "/", env: process.env });
    fs.rmSync(pathBytes(file), { recursive: true, force: true });
  }
}

async function clone(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const stat = fs.lstatSync(pathBytes(from));
  fs.mkdirSync(pathBytes(path.dirname(to)), { recursive: true });
  if (stat.isFile()) return fs.copyFileSync(pathBytes(from), pathBytes(to), fs.constants.COPYFILE_FICLONE);
  if (stat.isSymbolicLink()) {
    // A linked node_modules is cloned through its link, or checks would share it with the worker.
    const isLinkedFolder = path.basename(from) === "node_modules" && fs.existsSync(from);
    return isLinkedFolder ? clone(fs.realpathSync(from), to, signal) : fs.symlinkSync(fs.readlinkSync(from), to);
  }
  if (!stat.isDirectory()) return;

  let complaint = "";
  for (const flags of COPY_FLAGS) {
    await removePath(to);
    const { end, stderr } = await runProcess({
      command: "cp",
      args: [...flags, from, to],
      cwd: "/",
      env: process.env,
      signal,
    });
    if (end.kind === "exited" && end.code === 0) return;
    complaint = excerptText(stderr).trim();
  }
  throw new Error(complaint);
}
