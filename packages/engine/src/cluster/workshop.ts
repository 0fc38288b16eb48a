import os from "node:os";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { occupyFolder, removePath, Secrets, stateFolder } from "@twokey/workspace/internal";
import { Order } from "../dispatcher.ts";
import type { Host } from "../host.ts";
import { type Beat, type Delivery, PROTOCOL } from "./protocol.ts";
import { runRemoteStep } from "./remote-step.ts";
import { Replica } from "./replica.ts";

/** A run's replica goes once no step of it has come for this long. */
const IDLE_MS = 30 * 60_000;
const MOST_ON_A_MACHINE = 64;

export interface WorkshopHost extends Pick<Host, "harness" | "home" | "cli"> {
  /** What the coordinator calls this machine. The default is its host name. */
  machine?: string;
  onStep?(step: { runId: string; task: string; step: string }): void;
}

/** Does steps that a coordinator has ordered, on this machine. A queue calls `carryOut`, for any number at once. */
export interface Workshop {
  machine: string;
  /** Rejects with a `UsageError` if trying again, here or elsewhere, would not help. */
  carryOut(order: unknown, how: { attempt: number; signal: AbortSignal; onBeat(beat: Beat): void }): Promise<Delivery>;
  close(): Promise<void>;
}

export async function openWorkshop(host: WorkshopHost): Promise<Workshop> {
  const { folder, number, unlock } = await claimFolder(path.join(stateFolder(host.home), "workers"));
  const machine = host.machine ?? `${os.hostname()}${number > 1 ? `#${number}` : ""}`;
  const runs = path.join(folder, "runs");
  await removePath(runs);
  const replicas = new Map<string, { replica: Promise<Replica>; users: number; timer?: NodeJS.Timeout }>();
  let opened = 0;

  const carryOut: Workshop["carryOut"] = async (given, { attempt, signal, onBeat }) => {
    const order = Order.safeParse(given).data;
    if (order?.protocol !== PROTOCOL)
      throw new UsageError(
        `the worker ${machine} runs a twokey that cannot read this run's orders; give both the same version`,
      );
    const key = `${order.runId} ${order.remote}`;
    const held = replicas.get(key) ?? {
      replica: Replica.open(path.join(runs, `${order.runId}-${++opened}`), order.remote),
      users: 0,
    };
    replicas.set(key, held);
    clearTimeout(held.timer);
    held.users += 1;
    let beat: Beat = { machine, attempt, calls: [] };
    let isAnnounced = false;
    onBeat(beat);
    try {
      const commit = await runRemoteStep(await held.replica, order, host, {
        signal,
        onNews({ task, step, calls, doing }) {
          if (!isAnnounced) host.onStep?.({ runId: order.runId, task, step });
          isAnnounced = true;
          beat = { machine, attempt, calls, doing };
          onBeat(beat);
        },
      });
      return { commit, beat };
    } catch (error) {
      // This goes into the queue's history.
      const message = Secrets.ofEnv().redact(
        `on the worker ${machine}, ${error instanceof Error ? error.message : error}`,
      );
      throw error instanceof UsageError ? new UsageError(message) : new Error(message);
    } finally {
      held.users -= 1;
      const forget = () => {
        replicas.delete(key);
        held.replica.then((replica) => removePath(replica.folder)).catch(() => undefined);
      };
      if (held.users === 0) held.timer = setTimeout(forget, IDLE_MS).unref();
    }
  };
  return { machine, carryOut, close: () => removePath(runs).finally(unlock) };
}

/** Several workers may share a state folder, but not a store. */
async function claimFolder(parent: string): Promise<{ folder: string; number: number; unlock(): void }> {
  for (let number = 1; number <= MOST_ON_A_MACHINE; number += 1) {
    const folder = path.join(parent, String(number));
    const unlock = await occupyFolder(folder, "worker").catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
    });
    if (unlock) return { folder, number, unlock };
  }
  throw new UsageError(`${MOST_ON_A_MACHINE} workers are using ${parent} already; raise their --concurrency instead`);
}
