import { execFileSync } from "node:child_process";
import { once } from "node:events";

export const usageOf = (input, costUsd?) => ({ input, output: 0, cacheRead: 0, cacheWrite: 0, costUsd });

// An act is one call's behaviour: a function from the request to the outcome.

export const replies = (reply) => () => ({ status: "completed", reply, usage: usageOf(10) });
export const endsWith = (outcome) => () => outcome;

/** Runs a shell script in the folder that the agent was given. */
export const runs =
  (script, outcome = {}) =>
  ({ cwd }) => {
    execFileSync("sh", ["-c", script], { cwd });
    return { status: "completed", reply: "Done.", usage: usageOf(100), ...outcome };
  };

/** Does `first`, and then works until it is cancelled. */
export const hangsAfter =
  (first = () => {}, outcome = {}) =>
  async ({ signal }) => {
    first();
    if (!signal.aborted) await once(signal, "abort");
    return { status: "cancelled", ...outcome };
  };

export const setsTotal = (total, outcome?) => runs(`echo ${total} > total.txt`, outcome);
export const FIX = setsTotal(42);
export const ACCEPT = replies('{"verdict":"accept"}');
export const vetoes = (description) => replies(JSON.stringify({ verdict: "veto", findings: [{ description }] }));

/** A harness that performs one act per call, and repeats the last. With `streams`, each call first reports that usage. */
export function fakeAgent(acts, { streams } = {}) {
  const calls = [];
  return {
    name: "fake",
    calls,
    diagnose: async () => undefined,
    async *run(request) {
      const act = acts[calls.push(request) - 1] ?? acts.at(-1);
      if (streams) yield { type: "usage", usage: streams };
      return await act(request);
    },
  };
}
