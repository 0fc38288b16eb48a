import { ObjectId } from "@twokey/core";
import * as z from "zod";

/** All that a queue is told of a step. The rest travels through the git remote. */
export const Order = z.object({
  protocol: z.int(),
  id: z.string().regex(/^[\w-]+$/),
  runId: z.string().regex(/^[0-9a-z]+$/),
  remote: z.string(),
  commit: ObjectId,
});
export type Order = z.infer<typeof Order>;

/** Gets an order carried out somewhere. Each method rejects with a message for the user. */
export interface Dispatcher {
  /** Starts an order, or attaches to it, and gives its `Delivery`. On `signal` it is cancelled, and may give none. */
  carryOut(
    order: Order,
    watcher: { signal: AbortSignal; onBeat(beat: unknown): void; onIdle(): void },
  ): Promise<unknown>;
  cancel(id: string): Promise<void>;
  close(): Promise<void>;
}
