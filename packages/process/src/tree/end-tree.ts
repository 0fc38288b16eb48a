import { setTimeout as sleep } from "node:timers/promises";
import { findInProc } from "./find-in-proc.ts";
import { findWithPs } from "./find-with-ps.ts";
import type { FoundProcess, Selector } from "./selector.ts";

const GRACE_MS = 2000;
// A process stuck in the kernel, on a dead network mount say, cannot die. It cannot run again either.
const KILL_PATIENCE_MS = 5000;
const LONGEST_PAUSE_MS = 50;

/** Asks the processes to end, and waits a short while for them to do so. */
export async function terminateTree(tree: Selector): Promise<void> {
  signalGroup(tree, "SIGTERM");
  // Each gets one signal only: many programs take a second as an order to skip their clean-up.
  for (const { pid, group } of find(tree)) if (group !== tree.group) send(pid, "SIGTERM");
  await repeatWhile(() => find(tree).length > 0, GRACE_MS);
}

/** Kills the processes, and any that they start meanwhile. The first round is synchronous. */
export async function killTree(tree: Selector): Promise<void> {
  signalGroup(tree, "SIGKILL");
  await repeatWhile(() => find(tree).filter(({ pid }) => send(pid, "SIGKILL")).length > 0, KILL_PATIENCE_MS);
}

function find(tree: Selector): FoundProcess[] {
  const found = process.platform === "linux" ? findInProc(tree) : findWithPs(tree);
  return found.filter(({ pid }) => pid !== process.pid);
}

function signalGroup({ group }: Selector, signal: NodeJS.Signals): void {
  if (group !== undefined) send(-group, signal);
}

/** False when the target is gone, or is not ours to signal. */
function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

async function repeatWhile(unfinished: () => boolean, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  for (let pause = 1; unfinished() && performance.now() < deadline; pause *= 2) {
    await sleep(Math.min(pause, LONGEST_PAUSE_MS));
  }
}
