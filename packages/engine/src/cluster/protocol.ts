import { type Command, ObjectId, Role, RunEvent, type RunState, Usage } from "@twokey/core";
import type { IgnoreRules } from "@twokey/workspace/internal";
import * as z from "zod";
import type { Order } from "../dispatcher.ts";

/** Raised whenever a parcel changes shape. A worker refuses an order of another. */
export const PROTOCOL = 5;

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

export const BRIEF_FILE = "brief.json";
export const RESULT_FILE = "result.json";

/** What the coordinator sends. A worker runs whatever commands it holds, so it trusts the rest as well. */
export interface Brief {
  state: RunState;
  command: Command;
  ignored: Pick<IgnoreRules, "excludes" | "files" | "emptyFolders">;
  /** A playbook task's own folder. */
  jobFolder?: ObjectId;
}

/** What a worker sends back. `folder` is where it kept the step's output, whose files are beside this one. */
export const Result = z.object({
  contractHash: z.string(),
  events: z.array(RunEvent),
  folder: z.string(),
  jobFolder: ObjectId.optional(),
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
