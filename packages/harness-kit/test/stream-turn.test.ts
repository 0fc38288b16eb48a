import { once } from "node:events";
import { expect, test } from "vitest";
import { streamTurn } from "../src/index.ts";

const never = new AbortController().signal;

test("a reader that leaves early ends the work, and waits for it", async () => {
  let hasEnded = false;
  const turn = streamTurn(never, async (emit, signal) => {
    emit({ type: "message", text: "first" });
    await once(signal, "abort");
    hasEnded = true;
    return { status: "cancelled" };
  });
  expect((await turn.next()).value).toEqual({ type: "message", text: "first" });
  await turn.return(undefined);
  expect(hasEnded).toBe(true);
});

test("work that throws has crashed", async () => {
  const turn = streamTurn(never, () => Promise.reject(new Error("no disk")));
  expect(await turn.next()).toEqual({ done: true, value: { status: "crashed", detail: "no disk" } });
});
