import fs from "node:fs";
import path from "node:path";

const OWNER = "owner";

/**
 * The folder of the room that belongs to an owner, claiming a free one if it has none. A reused room still holds
 * the last run's files, so only what differs has to be written. The caller holds the project's lock.
 */
export function claimRoom(pool: string, owner: string): string {
  return roomsOf(pool, (name) => name === owner)[0] ?? claimFreeRoom(pool, owner);
}

/** Claims the first free room that `isPreferred`, or else the first that is free, or else a new one. */
export function claimFreeRoom(pool: string, owner: string, isPreferred = (_room: string) => false): string {
  let number = 1;
  while (ownerOf(path.join(pool, String(number))) !== undefined) number += 1;
  const room = freeRooms(pool).find(isPreferred) ?? path.join(pool, String(number));
  fs.mkdirSync(room, { recursive: true, mode: 0o700 });
  fs.writeFileSync(path.join(room, OWNER), owner);
  return room;
}

export function freeRoom(room: string): void {
  fs.rmSync(path.join(room, OWNER), { force: true });
}

export function freeRooms(pool: string): string[] {
  return rooms(pool).filter((room) => ownerOf(room) === undefined);
}

export function roomsOf(pool: string, isOwner: (owner: string) => boolean): string[] {
  return rooms(pool).filter((room) => isOwner(ownerOf(room) ?? ""));
}

function rooms(pool: string): string[] {
  const names = fs.existsSync(pool) ? fs.readdirSync(pool) : [];
  return names.filter((name) => /^\d+$/.test(name)).map((name) => path.join(pool, name));
}

function ownerOf(room: string): string | undefined {
  const file = path.join(room, OWNER);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
}

/** Every folder of a pool, with the run that it is claimed for, if any. */
export function pooledFolders(pool: string): { folder: string; runId?: string }[] {
  // Checkouts are one level further down than rooms.
  return [pool, path.join(pool, "work")]
    .flatMap(rooms)
    .map((folder) => ({ folder, runId: ownerOf(folder)?.split(" ")[0] }));
}
