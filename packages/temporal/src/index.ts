import type { Service, Workshop } from "./worker.ts";

export type { Cluster } from "./config.ts";
export { TemporalDispatcher } from "./dispatcher.ts";
export type { Service, Workshop };

/** Takes steps from the queue until `signal`. The worker's native code is loaded only here, and never by a coordinator. */
export async function serve(workshop: Workshop, service: Service): Promise<void> {
  return (await import("./worker.ts")).serve(workshop, service);
}
