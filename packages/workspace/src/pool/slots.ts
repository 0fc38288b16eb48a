import fs from "node:fs";
import path from "node:path";
import { removePath } from "../copy.ts";
import { holderOf, tryLock, type Unlock } from "../lock.ts";

// A pool is a folder of numbered slots. A slot is in use while its lock is held, reserved while it has an owner but no
// live process, and otherwise free. A free slot still holds the last run's files, so the next writes only what differs.

/** The free slots that a pool keeps. */
const MOST_FREE = 4;
/** The runs whose reserved slots wait for a resume. Those of older runs are handed on. */
const MOST_RESERVING = 2;

export interface Slot {
  dir: string;
  /** Keeps it for its owner. */
  reserve(): void;
  free(): void;
}

interface Claim {
  /** A run's id, and after a space whatever tells its slots apart. */
  owner: string;
  isPreferred?(dir: string): boolean;
  /** Called before a slot gets a new owner. */
  onHandOver?(dir: string): void;
}

/** The slots that these owners have, also those that a killed process left. */
export function reclaimSlots(pool: string, isOwner: (owner: string) => boolean): Slot[] {
  return slotsIn(pool).flatMap((dir) => {
    const owner = ownerOf(dir);
    if (owner === undefined || !isOwner(owner)) return [];
    const unlock = lockIf(dir, owner, () => ownerOf(dir) === owner, { takesOver: true });
    return unlock ? slotAt(dir, unlock) : [];
  });
}

/** A free slot, or else one that has been reserved for too long, or else a new one. */
export function claimSlot(pool: string, { owner, isPreferred = () => false, onHandOver }: Claim): Slot {
  const free = freeSlots(pool);
  const offers = [...free.filter(isPreferred), ...free, ...overdue(pool)].map((dir) => ({ dir, was: ownerOf(dir) }));
  for (let number = 1; ; ) {
    const { dir, was } = offers.shift() ?? { dir: path.join(pool, String(number++)) };
    fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
    const unlock = lockIf(dir, owner, () => ownerOf(dir) === was);
    if (!unlock) continue;
    onHandOver?.(dir);
    fs.writeFileSync(path.join(dir, "owner"), owner);
    return slotAt(dir, unlock);
  }
}

export function freeSlots(pool: string): string[] {
  return slotsIn(pool).filter((dir) => ownerOf(dir) === undefined);
}

/** Removes the free slots that the pool does not keep. */
export async function trimPool(pool: string, onProgress?: (doing: string) => void): Promise<void> {
  for (const dir of freeSlots(pool).slice(MOST_FREE)) {
    if (!lockIf(dir, "trim", () => ownerOf(dir) === undefined)) continue;
    onProgress?.("Removing spare checkouts");
    // It goes by a rename, so that no claim finds a part of it.
    const trash = fs.mkdtempSync(path.join(pool, "trash-"));
    fs.renameSync(dir, path.join(trash, "slot"));
    await removePath(trash);
  }
}

/** Every folder of a pool that is not in use, with the run that it is reserved for, if any. */
export function pooledFolders(pool: string): { folder: string; runId?: string }[] {
  // Workers' checkouts are one level further down than rooms.
  return [pool, path.join(pool, "work")]
    .flatMap((parent) => foldersIn(parent, /^(?:\d+$|trash-)/))
    .filter((folder) => !holderOf(path.join(folder, "lock")))
    .map((folder) => ({ folder, runId: runOf(folder) }));
}

function overdue(pool: string): string[] {
  const reserved = slotsIn(pool)
    .map((dir) => ({ dir, runId: runOf(dir), since: claimedAt(dir) }))
    .filter(({ dir, runId }) => runId !== undefined && !holderOf(path.join(dir, "lock")))
    .sort((a, b) => b.since - a.since);
  const waiting = [...new Set(reserved.map(({ runId }) => runId))].slice(0, MOST_RESERVING);
  return reserved.flatMap(({ dir, runId }) => (waiting.includes(runId) ? [] : dir)).reverse();
}

/** Another process may have had the slot since it was looked at, so `holds` is asked again under the lock. */
function lockIf(dir: string, name: string, holds: () => boolean, how?: { takesOver: boolean }): Unlock | undefined {
  const outcome = holds() ? tryLock(path.join(dir, "lock"), name, how) : undefined;
  if (!outcome || !("unlock" in outcome)) return undefined;
  if (holds()) return outcome.unlock;
  outcome.unlock();
  return undefined;
}

function slotAt(dir: string, unlock: Unlock): Slot {
  const free = () => {
    fs.rmSync(path.join(dir, "owner"), { force: true });
    unlock();
  };
  // An agent sees the real path as its working folder, and may write that into a file.
  return { dir: fs.realpathSync(dir), reserve: unlock, free };
}

function slotsIn(pool: string): string[] {
  return foldersIn(pool, /^\d+$/);
}

function foldersIn(parent: string, pattern: RegExp): string[] {
  const names = fs.existsSync(parent) ? fs.readdirSync(parent).filter((name) => pattern.test(name)) : [];
  return names.sort((a, b) => a.length - b.length).map((name) => path.join(parent, name));
}

function ownerOf(dir: string): string | undefined {
  try {
    return fs.readFileSync(path.join(dir, "owner"), "utf8");
  } catch {
    return undefined;
  }
}

function runOf(dir: string): string | undefined {
  return ownerOf(dir)?.split(" ")[0];
}

function claimedAt(dir: string): number {
  return fs.statSync(path.join(dir, "owner"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
