import type { DeliveryOptions } from "../schema/delivery.ts";
import type { EventOf } from "../schema/events.ts";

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
