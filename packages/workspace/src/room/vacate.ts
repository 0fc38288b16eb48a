import fs from "node:fs";
import path from "node:path";
import type { RunId } from "@twokey/core";
import { removePath } from "./clone.ts";
import { Inventory } from "./inventory.ts";
import { Overlay } from "./overlay.ts";
import { freeRoom, roomsOf } from "./pool.ts";

/** Gives back all of a run's numbered rooms, also those that a killed process left. */
export async function releaseSlots(pool: string, runId: RunId): Promise<void> {
  for (const dir of roomsOf(pool, (owner) => owner.startsWith(slotOwner(runId, "")))) {
    const top = path.join(dir, "checkout");
    for (const name of fs.existsSync(top) ? fs.readdirSync(top) : []) {
      const root = path.join(top, name);
      await vacate(dir, root, new Inventory(root, dir));
    }
    freeRoom(dir);
  }
}

export function slotOwner(runId: RunId, slot: number | ""): string {
  return `${runId} slot ${slot}`;
}

/** Removes from a room all that came from the user's folder and home, apart from tracked files. */
export async function vacate(dir: string, root: string, inventory: Inventory): Promise<void> {
  await inventory.clear();
  await new Overlay(root, dir).clear();
  for (const folder of [path.join(dir, "home"), path.join(dir, "layers"), path.join(root, ".git")])
    await removePath(folder);
}
