import { tmpdir } from "node:os";
import { afterEach, expect, test, vi } from "vitest";
import { cliHarness, runTurn } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

const usageOf = (input) => ({ input, output: 0, cacheRead: 0, cacheWrite: 0 });

/** One call to a CLI that prints these readings, and replies with the session that it was asked to continue. */
function call(readings, { name = "sample", ...request } = {}) {
  const args = ({ session }) => {
    const result = { type: "result", result: { status: "completed", reply: session?.id ?? "fresh" } };
    return ["%s\\n", ...[...readings, result].map((reading) => JSON.stringify(reading))];
  };
  const harness = cliHarness({ name, command: "printf", args, decoder: () => ({ read: (json) => [json] }) });
  const signal = new AbortController().signal;
  return runTurn(harness, { prompt: "", cwd: tmpdir(), role: "worker", access: "write", signal, ...request });
}
const named = (id) => ({ type: "session", id });
const total = (input) => ({ type: "session-usage", total: usageOf(input) });

test("a session is continued only by its own harness, in its own folder", async () => {
  const { session } = await call([named("s")]);
  const again = await Promise.all(
    [{}, { cwd: "/" }, { name: "other" }].map((change) => call([], { session, ...change })),
  );
  expect(again.map(({ reply }) => reply)).toEqual(["s", "fresh", "fresh"]);
});

test.for([[[]], [[named("")]], [[named(null)]]])(
  "after %j there is no session, and no placeholder",
  async ([readings]) => {
    const { status, session } = await call(readings);
    expect([status, session]).toEqual(["completed", undefined]);
  },
);

test("an outer agent's session is neither recorded nor continued", async () => {
  vi.stubEnv("SOME_AGENT_THREAD_ID", "outer");
  const { reply, session } = await call([named("outer")], { session: { id: "outer" } });
  expect([reply, session]).toEqual(["fresh", undefined]);
});

test.for([
  ["the same session", [named("s"), total(150)], 50],
  ["a new session in its place", [named("t"), total(150)], 150],
  ["the same id, begun again", [named("s"), total(60)], 60],
])("after a total of 100, %s is billed for this call alone", async ([, readings, input]) => {
  const { session } = await call([named("s"), total(100)]);
  expect((await call(readings, { session })).usage).toEqual(usageOf(input));
});

test("a call that reported no total is billed with the next one", async () => {
  const first = await call([named("s"), total(100)]);
  const silent = await call([named("s")], { session: first.session });
  expect([silent.usage, (await call([named("s"), total(300)], { session: silent.session })).usage]).toEqual([
    undefined,
    usageOf(200),
  ]);
});
