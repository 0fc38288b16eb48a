import * as z from "zod";
import type { EventOf } from "./events.ts";

/** What is to be done with a run's result. `pr` implies `commit`. `notify` is only kept, for the host to run. */
export const DeliveryOptions = z.object({
  commit: z.boolean().optional(),
  pr: z.boolean().optional(),
  /** The user agrees that the pull request carries the commits that they had not pushed at Seal. */
  withUnpushed: z.boolean().optional(),
  notify: z.string().optional(),
});
export type DeliveryOptions = z.infer<typeof DeliveryOptions>;

export interface Delivery {
  asked: DeliveryOptions;
  commit?: Omit<EventOf<"commit.made">, "type" | "at">;
  pullRequest?: Omit<EventOf<"pull-request.opened">, "type" | "at">;
  /** Why the last try came to nothing. */
  error?: string;
}

export type DeliveryEvent = EventOf<"delivery.asked" | "commit.made" | "pull-request.opened" | "delivery.failed">;

/** Returns undefined for an event that cannot happen now. */
export function applyToDelivery(delivery: Delivery, event: DeliveryEvent, isDone: boolean): Delivery | undefined {
  if (event.type === "delivery.asked") return { ...delivery, asked: event.options, error: undefined };
  if (!isDone) return undefined;
  if (event.type === "delivery.failed") return { ...delivery, error: event.error };
  if (event.type === "commit.made") {
    const { commit, branch, leftOut } = event;
    return delivery.commit ? undefined : { ...delivery, commit: { commit, branch, leftOut }, error: undefined };
  }
  const { url, remote, branch } = event;
  return delivery.commit && { ...delivery, pullRequest: { url, remote, branch }, error: undefined };
}
