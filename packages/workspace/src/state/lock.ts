import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { RunId } from "@twokey/core/internal";
import { holderOf, type LockHolder, takeLock, type Unlock } from "../lock.ts";
import { controlFolder, type RunLocation, runFoldersIn } from "./layout.ts";

// A run's lock is held by the one process that may write its log. A project's lock is for the user's folder and
// repository: a run that works there occupies it for as long as it lasts, and any other takes it for a moment.

const PASSING = "passing";

export function lockRun({ folder, runId }: Pick<RunLocation, "folder" | "runId">): Promise<Unlock> {
  return takeLock(lockIn(folder), runId, ({ pid }) => {
    throw new UsageError(
      `run ${runId} is already running (process ${pid}); stop it with \`twokey runs stop ${runId}\``,
    );
  });
}

/**
 * Runs `use` as the run's one driver. With `occupies`, it has the user's folder throughout. `use` is given the way to
 * have that folder for a moment, which throws a `UsageError` if another run occupies it.
 */
export async function withRunLock<Result>(
  location: RunLocation,
  occupies: boolean,
  use: (withFolder: <Value>(write: () => Promise<Value>) => Promise<Value>) => Promise<Result>,
): Promise<Result> {
  const { projectFolder, folder, runId, logPath } = location;
  const unlocks = [await lockRun(location)];
  try {
    if (occupies) unlocks.push(await occupyFolder(projectFolder, runId));
    // What a dead driver was asking, or was asked, means nothing to this one.
    fs.rmSync(controlFolder(location), { recursive: true, force: true });
    return await use((write) => (occupies ? write() : withFolder(projectFolder, write)));
  } finally {
    for (const unlock of unlocks.reverse()) unlock();
    if (!fs.existsSync(logPath) && !fs.existsSync(path.join(folder, "diagnostics.log")))
      fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Whether a process is driving the run. */
export function isLive({ folder }: Pick<RunLocation, "folder">): boolean {
  return holderOf(lockIn(folder)) !== undefined;
}

export function liveRunsIn(projectFolder: string): RunId[] {
  return runFoldersIn([projectFolder])
    .filter(isLive)
    .map(({ runId }) => runId);
}

/** Takes the user's folder until it is given back. Throws a `UsageError` if a run occupies it. */
export function occupyFolder(projectFolder: string, runId: RunId): Promise<Unlock> {
  return takeLock(lockIn(projectFolder), runId, refuseOccupant);
}

/** Has the user's folder for a moment. While a run occupies it, `onOccupied` is called, and by default throws. */
export async function withFolder<Result>(
  projectFolder: string,
  use: () => Promise<Result>,
  onOccupied: (occupant: LockHolder) => void = refuseOccupant,
): Promise<Result> {
  const unlock = await takeLock(
    lockIn(projectFolder),
    PASSING,
    (holder) => holder.name !== PASSING && onOccupied(holder),
  );
  return use().finally(unlock);
}

function refuseOccupant({ name, pid }: LockHolder): void {
  if (name === PASSING) return;
  throw new UsageError(
    `run ${name} is working in this folder (process ${pid}); wait for it to end, or stop it with Ctrl-C`,
  );
}

function lockIn(folder: string): string {
  return path.join(folder, "lock");
}
