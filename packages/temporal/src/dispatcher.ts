import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  defaultPayloadConverter,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowHandle,
} from "@temporalio/client";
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
const ACTIVITY_QUEUE = 2;

/** Runs each order as a workflow, under the order's id. It is what the engine's host gives as its `dispatcher`. */
export class TemporalDispatcher {
  readonly #client: Client;
  readonly #address: string;
  readonly #taskQueue: string;
  readonly #version: string;
  #pollers?: { at: number; hasSome: Promise<boolean> };

  private constructor(client: Client, address: string, taskQueue: string, version: string) {
    this.#client = client;
    this.#address = address;
    this.#taskQueue = taskQueue;
    this.#version = version;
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
      const payload = raw.pendingActivities?.[0]?.heartbeatDetails?.payloads?.[0];
      return payload ? defaultPayloadConverter.fromPayload(payload) : undefined;
    };
    const either = AbortSignal.any([signal, over]);
    let answeredAt = Date.now();
    while (await sleep(LOOK_MS, true, { signal: either }).catch(() => false)) {
      let beat: unknown;
      try {
        beat = await look();
        answeredAt = Date.now();
      } catch (error) {
        if (Date.now() - answeredAt > OUTAGE_MS) throw unusable(this.#address, error);
      }
      const isIdle = !beat && !(await this.#hasWorkers());
      if (beat && !over.aborted) onBeat(beat);
      if (isIdle && !over.aborted) onIdle();
    }
    if (over.aborted) return undefined;
    await this.#briefly(() => handle.cancel());
    // With no worker, nothing will come back. One that has only just begun has sent no heartbeat yet.
    if ((await look()) || (await this.#hasWorkers())) await sleep(GRACE_MS, undefined, { signal: over });
    return undefined;
  }

  /** One question serves every order that is waiting. */
  #hasWorkers(): Promise<boolean> {
    if (this.#pollers && Date.now() - this.#pollers.at < LOOK_MS) return this.#pollers.hasSome;
    const request = {
      namespace: this.#client.options.namespace,
      taskQueue: { name: this.#taskQueue },
      taskQueueType: ACTIVITY_QUEUE,
    };
    const hasSome = this.#briefly(() => this.#client.workflowService.describeTaskQueue(request)).then(
      ({ pollers }) => pollers.length > 0,
      () => true,
    );
    this.#pollers = { at: Date.now(), hasSome };
    return hasSome;
  }

  #briefly<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.#client.withDeadline(Date.now() + CONNECT_MS, call);
  }
}

function workflowIdOf(order: string): string {
  return `twokey-${order}`;
}
