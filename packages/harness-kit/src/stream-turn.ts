import { EventQueue } from "./event-queue.ts";
import type { AgentEvent, TurnOutcome } from "./harness.ts";

/**
 * Makes a `Harness.run` of a function that emits events. The signal that `work` gets also aborts when the reader
 * leaves early, and the reader then waits for `work` to end. What `work` throws is a crash.
 */
export async function* streamTurn(
  signal: AbortSignal,
  work: (emit: (event: AgentEvent) => void, signal: AbortSignal) => Promise<TurnOutcome>,
): AsyncGenerator<AgentEvent, TurnOutcome> {
  if (signal.aborted) return { status: "cancelled" };
  const events = new EventQueue();
  const left = new AbortController();
  const outcome = work((event) => events.push(event), AbortSignal.any([signal, left.signal]))
    .catch((error): TurnOutcome => ({ status: "crashed", detail: error instanceof Error ? error.message : `${error}` }))
    .finally(() => events.close());
  try {
    yield* events;
  } finally {
    left.abort();
    await outcome;
  }
  return outcome;
}
