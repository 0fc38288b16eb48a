import { ActivityCancellationType, proxyActivities } from "@temporalio/workflow";
import type { Activities, Ticket } from "./ticket.ts";

const { carryOut } = proxyActivities<Activities>({
  // twokey's own limits on agents and checks are what bounds a step.
  startToCloseTimeout: "30 days",
  // So a lost machine's step moves on within about this long.
  heartbeatTimeout: "20 seconds",
  // A turn that is cancelled still sends back its work and its spend.
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  retry: { initialInterval: "1 second", maximumInterval: "2 seconds", maximumAttempts: 5 },
});

/** One step of a task. */
export function twokeyStep(ticket: Ticket): Promise<unknown> {
  return carryOut(ticket);
}
