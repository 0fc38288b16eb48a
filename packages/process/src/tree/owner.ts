import { killTree } from "./end-tree.ts";
import { currentOwner, isOwner, markedEnv, nextMark } from "./marks.ts";
import { ensureWatchdog } from "./watchdog.ts";

/** Variables for a child that is started without `runProcess`, so that it too ends if this process dies. */
export function ownedEnv(): Record<string, string> {
  ensureWatchdog();
  return markedEnv(nextMark());
}

/**
 * Kills whatever a dead supervisor left running, given its `currentOwner()`.
 * Does nothing for this process's own, whose steps are still supervised, or for text that names no owner.
 */
export async function endProcessesOf(owner: string): Promise<void> {
  if (isOwner(owner) && owner !== currentOwner()) await killTree({ mark: owner });
}
