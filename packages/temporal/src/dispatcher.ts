import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  defaultPayloadConverter,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowHandle,
} from "@temporalio/client";
import { Census } from "./census.ts";
import { type Cluster, causeOf, configOf } from "./config.ts";
import { CONNECT_MS, connect, unusable } from "./connect.ts";
import type { Ticket } from "./ticket.ts";

export interface Watcher {
  signal: AbortSignal;
  onBeat(beat: unknown): void;
  /** Called while an order waits on a queue that no worker polls. */
  onIdle(): void;
}

const LOOK_MS = 1000;
/** How long a step that is cancelled has to send back what it has. */
const GRACE_MS = 8000;
/** How long a server may be silent before the run stops. */
const OUTAGE_MS = 15_000;
const SCHEDULED = 1;

/** Runs each order as a workflow, under the order's id. It is what the engine's host gives as its `dispatcher`. */
export class TemporalDispatcher {
  readonly #client: Client;
  readonly #address: string;
  readonly #taskQueue: string;
  readonly #version: string;
  readonly #census: Census;

  private constructor(client: Client, address: string, taskQueue: string, version: string) {
    this.#client = client;
    this.#address = address;
    this.#taskQueue = taskQueue;
    this.#version = version;
    this.#census = new Census(client, taskQueue);
  }

  static async connect(cluster: Cluster): Promise<TemporalDispatcher> {
    const config = configOf(cluster);
    const client = new Client({ connection: await connect(config), namespace: config.namespace });
    return new TemporalDispatcher(client, config.connection.address, config.taskQueue, cluster.version);
  }

  async carryOut(order: { id: string }, watcher: Watcher): Promise<unknown> {
    const over = new AbortController();
    try {
      const handle = await this.#start(order);
      const result = this.#client.withAbortSignal(over.signal, () => handle.result());
      return await Promise.race([result, this.#watch(handle, watcher, over.signal)]);
    } catch (error) {
      if (watcher.signal.aborted) return undefined;
      throw isGrpcServiceError(error instanceof Error && error.cause)
        ? unusable(this.#address, error)
        : new Error(causeOf(error));
    } finally {
      over.abort();
    }
  }

  async cancel(id: string): Promise<void> {
    await this.#briefly(() => this.#client.workflow.getHandle(workflowIdOf(id)).cancel());
  }

  close(): Promise<void> {
    return this.#client.connection.close();
  }

  /** An order that has been started before, by a coordinator that was killed, is the same workflow. */
  async #start(order: { id: string }): Promise<WorkflowHandle> {
    const workflowId = workflowIdOf(order.id);
    const ticket: Ticket = { version: this.#version, order };
    const options = { workflowId, taskQueue: this.#taskQueue, workflowIdReusePolicy: "REJECT_DUPLICATE" } as const;
    try {
      return await this.#client.workflow.start("twokeyStep", { ...options, args: [ticket] });
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return this.#client.workflow.getHandle(workflowId);
      throw error;
    }
  }

  /** Passes on heartbeats until the step is over. It resolves only for one that was cancelled and has not answered. */
  async #watch(handle: WorkflowHandle, { signal, onBeat, onIdle }: Watcher, over: AbortSignal): Promise<undefined> {
    const look = async () => {
      const { raw } = await this.#briefly(() => handle.describe());
      const [activity] = raw.pendingActivities ?? [];
      const payload = activity?.heartbeatDetails?.payloads?.[0];
      // A step that is back in the queue still has the last heartbeat of the machine that lost it.
      const beat: unknown = payload && defaultPayloadConverter.fromPayload(payload);
      return { beat, stage: activity && (activity.state === SCHEDULED ? "queued" : "running") };
    };
    let isRunning = false;
    const sayIfIdle = (hasWorkers: boolean) => hasWorkers || isRunning || either.aborted || onIdle();
    const either = AbortSignal.any([signal, over]);
    let answeredAt = Date.now();
    while (await sleep(LOOK_MS, true, { signal: either }).catch(() => false)) {
      const seen = await look().catch((error: unknown) => {
        if (Date.now() - answeredAt > OUTAGE_MS) throw unusable(this.#address, error);
      });
      if (!seen || over.aborted) continue;
      answeredAt = Date.now();
      isRunning = seen.stage === "running";
      if (seen.beat) onBeat(seen.beat);
      if (!isRunning) void this.#census.hasWorkers(handle).then(sayIfIdle);
    }
    if (over.aborted) return undefined;
    await this.#briefly(() => handle.cancel());
    const graceEndsAt = Date.now() + GRACE_MS;
    const { stage } = await look();
    // Nothing will come back from a step that has not begun. With no stage, it may have ended just now.
    if (stage === "running" || (!stage && (await this.#census.hasWorkers(handle))))
      await sleep(Math.max(0, graceEndsAt - Date.now()), undefined, { signal: over });
    return undefined;
  }

  #briefly<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.#client.withDeadline(Date.now() + CONNECT_MS, call);
  }
}

function workflowIdOf(order: string): string {
  return `twokey-${order}`;
}
