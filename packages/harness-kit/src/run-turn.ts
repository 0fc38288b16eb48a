import { Usage } from "@twokey/core";
import { AgentFailure, Session } from "@twokey/core/internal";
import * as z from "zod";
import type { AgentEvent, Harness, TurnOutcome, TurnRequest } from "./harness.ts";
import { continuable, stamped } from "./session.ts";

export const Event: z.ZodType<AgentEvent> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), text: z.string() }),
  z.object({ type: z.literal("tool"), name: z.string(), detail: z.string(), isDenied: z.literal(true).optional() }),
  z.object({ type: z.literal("usage"), usage: Usage }),
  z.object({ type: z.literal("model"), name: z.string().min(1) }),
]);

export const Outcome: z.ZodType<TurnOutcome> = z
  .discriminatedUnion("status", [z.object({ status: z.literal("completed"), reply: z.string() }), AgentFailure])
  .and(z.object({ usage: Usage.optional(), session: Session.optional() }));

/**
 * Runs one turn to its end, and holds the harness to its interface: one that throws, or ends with a malformed
 * outcome, has crashed. Malformed events are skipped, and what `onEvent` throws is ignored. A session is continued
 * only by the harness and in the folder that began it.
 */
export async function runTurn(
  harness: Harness,
  request: TurnRequest,
  onEvent?: (event: AgentEvent) => void,
): Promise<TurnOutcome> {
  const here = { harness: harness.name, cwd: request.cwd };
  let usage: Usage | undefined;
  const crashed = (how: string): TurnOutcome => ({
    status: "crashed",
    detail: `the ${harness.name} harness ${how}`,
    usage,
  });
  try {
    const turn = harness.run({ ...request, session: continuable(request.session, here) });
    let step = await turn.next();
    for (; !step.done; step = await turn.next()) {
      const event = Event.safeParse(step.value).data;
      if (event?.type === "usage") usage = event.usage;
      if (event) notify(onEvent, event);
    }
    const { data: outcome, error } = Outcome.safeParse(step.value);
    if (!outcome) return crashed(`gave a malformed outcome: ${z.prettifyError(error)}`);
    return { ...outcome, usage: outcome.usage ?? usage, session: stamped(outcome.session, here) };
  } catch (error) {
    return crashed(`threw: ${error instanceof Error ? error.message : String(error)}`);
  }
}

function notify(onEvent: ((event: AgentEvent) => void) | undefined, event: AgentEvent): void {
  try {
    onEvent?.(event);
  } catch {
    // A broken display is not the agent's fault, and leaving the turn here would leave the agent running.
  }
}
