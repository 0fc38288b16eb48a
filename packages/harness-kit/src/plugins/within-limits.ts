import { watchLimits } from "@twokey/process";
import type { AgentEvent, Harness, TurnOutcome, TurnRequest } from "../harness.ts";

/** Ample for a harness that heeds its limits to end its processes, and to say what the turn used. */
const GRACE_MS = 10_000;

/**
 * A turn that ends even if the harness heeds neither its deadline nor its signal. Silence is left to the harness, which
 * alone sees all of the agent's output.
 */
export async function* withinLimits(harness: Harness, request: TurnRequest): AsyncGenerator<AgentEvent, TurnOutcome> {
  const limits = watchLimits({ signal: request.signal, timeoutMs: request.timeoutMs });
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let overrun: TurnOutcome | undefined;
  let wake: (() => void) | undefined;
  void limits.reached.then((why) => {
    timer = setTimeout(() => {
      overrun = why.kind === "cancelled" ? { status: why.kind } : { status: why.kind, limit: why.limit };
      stop.abort();
      wake?.();
    }, GRACE_MS);
  });

  try {
    const turn = harness.run({ ...request, signal: AbortSignal.any([request.signal, stop.signal]) });
    while (!overrun) {
      // A race against one long-lived promise would keep every event alive.
      const step = await new Promise<IteratorResult<AgentEvent, TurnOutcome> | undefined>((resolve, reject) => {
        wake = () => resolve(undefined);
        Promise.resolve(turn.next()).then(resolve, reject);
      });
      if (step?.done) return step.value;
      if (step) yield step.value;
    }
    return overrun;
  } finally {
    stop.abort();
    limits.release();
    clearTimeout(timer);
  }
}
