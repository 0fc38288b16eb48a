import fs from "node:fs";
import path from "node:path";
import type { RunId } from "@twokey/core/internal";
import { removePath } from "../../copy.ts";
import type { PooledCheckout } from "../pooled-checkout.ts";
import { reclaimSlots, trimPool } from "../slots.ts";
import { dropSettings } from "../supplies.ts";
import { inventoryFile } from "./inventory.ts";
import { Overlay } from "./overlay.ts";

/** Gives back all of a run's numbered rooms, also those that a killed process left. */
export function releaseSlots(pool: string, runId: RunId, onProgress?: (doing: string) => void): Promise<void> {
  return release(pool, (owner) => owner.startsWith(slotOwner(runId, "")), onProgress);
}

/** Gives back a run's own room. Tracked files, dependencies and build caches stay, to make the next run quick. */
export function releaseRoom(pool: string, runId: RunId, onProgress?: (doing: string) => void): Promise<void> {
  return release(pool, (owner) => owner === runId, onProgress);
}

export async function release(
  pool: string,
  isOwner: (owner: string) => boolean,
  onProgress?: (doing: string) => void,
): Promise<void> {
  for (const slot of reclaimSlots(pool, isOwner)) {
    fs.rmSync(inventoryFile(slot.dir), { force: true });
    const top = path.join(slot.dir, "checkout");
    const entries = fs.existsSync(top) ? fs.readdirSync(top, { withFileTypes: true }) : [];
    for (const { name } of entries.filter((entry) => entry.isDirectory()))
      await vacate({ slot, root: path.join(top, name) });
    slot.free();
  }
  await trimPool(pool, onProgress);
}

export function slotOwner(runId: RunId, slot: number | ""): string {
  return `${runId} slot ${slot}`;
}

/** Removes from a room the settings that came from the user's folder and home, and what served one run alone. */
export async function vacate({ slot: { dir }, root }: Pick<PooledCheckout, "slot" | "root">): Promise<void> {
  dropSettings(dir, root);
  await new Overlay(root, dir).clear();
  for (const name of ["home", "layers", "pristine"]) await removePath(path.join(dir, name));
}
