import fs from "node:fs";
import path from "node:path";
import { removePath } from "../copy.ts";

/** A folder in the store that is this process's own. */
export function newScratch(store: string): string {
  fs.mkdirSync(path.join(store, "scratch"), { recursive: true });
  return fs.mkdtempSync(path.join(store, "scratch", `${process.pid}-`));
}

/** Removes the scratch folders of processes that have ended. */
export async function sweepScratch(store: string): Promise<void> {
  const folder = path.join(store, "scratch");
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const pid = /^(\d+)-/.exec(name)?.[1];
    if (!pid || !isRunning(Number(pid))) await removePath(path.join(folder, name));
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
