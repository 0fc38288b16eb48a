import { expect, test } from "vitest";
import { runTurn } from "../src/index.ts";

const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4 };
const request = { prompt: "", cwd: ".", role: "worker", access: "write", signal: new AbortController().signal };
const turnOf = (run, onEvent) => runTurn({ name: "sample", diagnose: async () => undefined, run }, request, onEvent);

test("well-formed events are passed on, to a listener that may throw, and the outcome is returned", async () => {
  const seen = [];
  const outcome = await turnOf(
    async function* () {
      yield { type: "message", text: "one" };
      yield { type: "usage", usage: "plenty" };
      yield { type: "usage", usage };
      return { status: "completed", reply: "done", usage, session: { id: "s" } };
    },
    (event) => {
      seen.push(event.type);
      throw new Error("a broken display");
    },
  );
  expect(seen).toEqual(["message", "usage"]);
  expect(outcome).toEqual({
    status: "completed",
    reply: "done",
    usage,
    session: { id: "s", origin: { harness: "sample", cwd: "." } },
  });
});

test("a harness that throws has crashed, and is still billed", async () => {
  const outcome = await turnOf(async function* () {
    yield { type: "usage", usage };
    throw new Error("out of cheese");
  });
  expect(outcome).toEqual({ status: "crashed", detail: "the sample harness threw: out of cheese", usage });
});

test.each([
  undefined,
  { status: "completed" },
  { status: "done", reply: "" },
  { status: "completed", reply: "", usage: { ...usage, input: -1 } },
])("the malformed outcome %j is a crash", async (malformed) => {
  const outcome = await turnOf(async function* () {
    yield { type: "message", text: "working" };
    return malformed;
  });
  expect(outcome).toEqual({ status: "crashed", detail: expect.stringContaining("malformed outcome") });
});
