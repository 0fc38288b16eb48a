import { type Command, ObjectId, Role, RunEvent, type RunState, Usage } from "@twokey/core";
import type { IgnoreRules } from "@twokey/workspace";
import * as z from "zod";

/** Raised whenever a parcel changes shape. A worker refuses an order of another. */
export const PROTOCOL = 4;

/** All that a queue is told of a step. The rest travels through the git remote. */
export const Order = z.object({
  protocol: z.int(),
  id: z.string().regex(/^[\w-]+$/),
  runId: z.string().regex(/^[0-9a-z]+$/),
  remote: z.string(),
  commit: ObjectId,
});
export type Order = z.infer<typeof Order>;

/** How a step is going. `attempt` rises when it starts again after its machine was lost. */
export const Beat = z.object({
  machine: z.string().max(200),
  attempt: z.int(),
  calls: z.array(z.object({ role: Role, seat: z.int().optional(), usage: Usage })),
  /** The name of the tool in use, or the kind of the rung. */
  doing: z.string().max(100).optional(),
});
export type Beat = z.infer<typeof Beat>;

/** Where a step's result is. */
export const Delivery = z.object({ commit: ObjectId, beat: Beat });
export type Delivery = z.infer<typeof Delivery>;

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

export const BRIEF_FILE = "brief.json";
export const RESULT_FILE = "result.json";

/** What the coordinator sends. A worker runs whatever commands it holds, so it trusts the rest as well. */
export interface Brief {
  state: RunState;
  command: Command;
  ignored: Pick<IgnoreRules, "excludes" | "files" | "emptyFolders">;
  /** A playbook task's own folder. */
  desk?: ObjectId;
}

/** What a worker sends back. `folder` is where it kept the step's output, whose files are beside this one. */
export const Result = z.object({
  contractHash: z.string(),
  events: z.array(RunEvent),
  folder: z.string(),
  desk: ObjectId.optional(),
});
export type Result = z.infer<typeof Result>;

export function refsOf({ runId, id }: Pick<Order, "runId" | "id">): {
  all: string;
  base: string;
  order: string;
  result: string;
} {
  const all = `refs/twokey/${runId}`;
  return { all, base: `${all}/base`, order: `${all}/${id}-order`, result: `${all}/${id}-result` };
}
