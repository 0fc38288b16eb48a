import { fileURLToPath } from "node:url";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { type Cluster, causeOf, configOf } from "./config.ts";
import { connect, unusable } from "./connect.ts";
import type { Activities } from "./ticket.ts";

/** The engine's `Workshop`, as far as a queue needs it. An error named `UsageError` is not tried again. */
export interface Workshop {
  machine: string;
  carryOut(
    order: unknown,
    how: { attempt: number; signal: AbortSignal; onBeat(beat: unknown): void },
  ): Promise<unknown>;
}

export interface Service extends Cluster {
  /** The most steps at once. */
  concurrency: number;
  /** Ends the worker. Its steps go to other machines. */
  signal: AbortSignal;
  onReady?(where: { address: string; namespace: string; taskQueue: string }): void;
}

const BEAT_MS = 1000;

/** Takes steps from the queue until `signal`. Rejects, with a message for the user, if it cannot start or go on. */
export async function serve(workshop: Workshop, service: Service): Promise<void> {
  const config = configOf(service);
  const { connection: options, namespace, taskQueue } = config;
  // The native connection would wait for ever on a server that is silent.
  await (await connect(config)).close();
  Runtime.install({
    logger: new DefaultLogger("ERROR"),
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: "ERROR" }), forward: {} } },
  });
  const connection = await NativeConnection.connect(options).catch((error: unknown) => {
    throw unusable(options.address, error);
  });
  try {
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue,
      identity: workshop.machine,
      workflowBundle: { codePath: fileURLToPath(new URL("./workflows.bundle.js", import.meta.url)) },
      activities: activitiesFor(workshop, service.version),
      maxConcurrentActivityTaskExecutions: service.concurrency,
      // A heartbeat is how spend goes out, and how a cancellation comes in.
      maxHeartbeatThrottleInterval: BEAT_MS,
      // A workflow here is one call, so there is nothing to gain from finding the machine that began it.
      maxCachedWorkflows: 0,
    });
    if (service.signal.aborted) return;
    service.onReady?.({ address: options.address, namespace, taskQueue });
    await worker.runUntil(new Promise((stopped) => service.signal.addEventListener("abort", stopped)));
  } finally {
    await connection.close().catch(() => undefined);
  }
}

function activitiesFor(workshop: Workshop, version: string): Activities {
  return {
    async carryOut(ticket) {
      const { machine } = workshop;
      if (ticket.version !== version)
        throw ApplicationFailure.nonRetryable(
          `the worker ${machine} runs twokey ${version}, and this is ${ticket.version}; give both the same version`,
        );
      const context = Context.current();
      let latest: unknown;
      const timer = setInterval(() => context.heartbeat(latest), BEAT_MS);
      const onBeat = (beat: unknown) => {
        if (latest === undefined) context.heartbeat(beat);
        latest = beat;
      };
      try {
        const delivery = await workshop.carryOut(ticket.order, {
          attempt: context.info.attempt,
          signal: context.cancellationSignal,
          onBeat,
        });
        // A turn that this machine's own shutdown cut short is not the run's loss: another machine does it again.
        if (context.cancellationDetails?.workerShutdown) throw new Error(`the worker ${machine} was shut down`);
        return delivery;
      } catch (error) {
        const isHopeless = error instanceof Error && error.name === "UsageError";
        throw ApplicationFailure.create({ message: causeOf(error), nonRetryable: isHopeless });
      } finally {
        clearInterval(timer);
      }
    },
  };
}
