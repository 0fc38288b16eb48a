import fs from "node:fs";
import path from "node:path";
import type { RunId } from "@twokey/core";

const OWNER = "owner";

/**
 * The folder of the room that belongs to a run, claiming a free one if it has none. A reused room still holds
 * the last run's files, so only what differs has to be written. The caller holds the project's lock.
 */
export function claimRoom(pool: string, runId: RunId): string {
  const owned = findRoom(pool, runId);
  if (owned) return owned;
  let number = 1;
  while (ownerOf(path.join(pool, String(number))) !== undefined) number += 1;
  const room = path.join(pool, String(number));
  fs.mkdirSync(room, { recursive: true, mode: 0o700 });
  fs.writeFileSync(path.join(room, OWNER), runId);
  return room;
}

export function freeRoom(room: string): void {
  fs.rmSync(path.join(room, OWNER), { force: true });
}

function findRoom(pool: string, runId: RunId): string | undefined {
  const rooms = fs.existsSync(pool) ? fs.readdirSync(pool).map((name) => path.join(pool, name)) : [];
  return rooms.find((room) => ownerOf(room) === runId);
}

function ownerOf(room: string): string | undefined {
  const file = path.join(room, OWNER);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
}
