import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withinLimits } from "../src/plugins/within-limits.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function outcomeOf(work, request) {
  const run = async function* (given) {
    yield { type: "message", text: "working" };
    return await work(given);
  };
  const turn = withinLimits({ run }, { signal: new AbortController().signal, ...request });
  await turn.next();
  const last = turn.next();
  await vi.advanceTimersByTimeAsync(60_000);
  return (await last).value;
}
const never = () => new Promise(() => {});

test("a harness that ignores its deadline times out, and is told to stop", async () => {
  const work = vi.fn(never);
  expect(await outcomeOf(work, { timeoutMs: 1000 })).toEqual({ status: "timed-out", limit: "deadline" });
  expect(work.mock.calls[0][0].signal.aborted).toBe(true);
});

test("a harness that ignores its signal is cancelled", async () => {
  const cancel = new AbortController();
  setTimeout(() => cancel.abort(), 1000);
  expect(await outcomeOf(never, { signal: cancel.signal })).toEqual({ status: "cancelled" });
});

test("a harness that takes a moment to stop keeps its own outcome", async () => {
  const own = { status: "timed-out", limit: "deadline", session: { id: "s" } };
  const work = () => new Promise((resolve) => setTimeout(resolve, 4000, own));
  expect(await outcomeOf(work, { timeoutMs: 1000 })).toBe(own);
  expect(vi.getTimerCount()).toBe(0);
});
