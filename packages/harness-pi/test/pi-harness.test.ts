// The fixtures are what pi 1.10.0 printed, less its system prompt, against a mock model that billed every request
// 100 input, 10 output (3 of them reasoning) and 40 cache-read tokens.
import { describe, expect, test } from "vitest";
import { fakeCli, print, recordingsIn } from "../../../test/support/fake-cli.ts";
import { piHarness } from "../src/index.ts";

const { eventsOf, play } = recordingsIn(import.meta.dirname);
const fakePi = (script, options) => fakeCli(piHarness(options), script);
const answer = eventsOf("edit").findLast(({ type }) => type === "message_end");
const answering = (changes) => ({ ...answer, message: { ...answer.message, ...changes } });
const ONE_REQUEST = { input: 100, output: 10, cacheRead: 40, cacheWrite: 0 };

describe("a turn", () => {
  test("a worker's turn gives its activity, model, session and running usage", async () => {
    const pi = fakePi(play("edit"));
    const events = [];
    expect(await pi.turn({ model: "mock/mock-model" }, (event) => events.push(event))).toMatchObject({
      status: "completed",
      session: { id: eventsOf("edit")[0].id },
    });
    expect(events.filter(({ type }) => type !== "usage")).toEqual([
      { type: "model", name: "mock-model" },
      { type: "tool", name: "write", detail: expect.stringContaining("hello.txt") },
      { type: "tool", name: "bash", detail: "echo hi > shell.txt && pwd" },
      { type: "message", text: "Done: wrote hello.txt." },
    ]);
    expect(events.flatMap(({ usage }) => usage?.input ?? [])).toEqual([100, 200, 300]);
    expect(pi.calls()).toEqual(["[-p][--mode][json][--model][mock/mock-model]"]);
  });

  test("extra arguments are passed, and cannot widen a reviewer's tools", async () => {
    const pi = fakePi(play("edit"), { args: ["--tools", "bash"] });
    await pi.turn({ access: "read" });
    expect(pi.calls()[0]).toContain("[--tools][bash][--tools][read,grep,find,ls");
  });

  test("an outer pi's variables are dropped, and the user's are kept", async () => {
    const pi = fakePi(play("edit"));
    const names = ["PI_CODING_AGENT", "PI_SESSION_FILE", "PI_CODING_AGENT_DIR"];
    expect(await pi.inherits(names)).toEqual(["PI_CODING_AGENT_DIR"]);
  });

  test("a closing event too long to read does not cost the turn", async () => {
    const huge = `printf '{"type":"agent_end","messages":["'; head -c 9000000 /dev/zero | tr '\\0' x; echo '"]}'`;
    expect((await fakePi(print(answer) + huge).turn()).status).toBe("completed");
  });
});

describe("usage", () => {
  test("a model with no price has no cost, and a provider that counts nothing has no usage", async () => {
    const unpriced = answering({ usage: { ...ONE_REQUEST, cost: { total: 0 } } });
    expect((await fakePi(print(unpriced)).turn()).usage).toStrictEqual(ONE_REQUEST);
    const uncounted = answering({ usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } });
    expect(await fakePi(print(uncounted)).turn()).toMatchObject({ status: "completed", usage: undefined });
  });

  test("compaction and a tool's own requests are counted", async () => {
    const tool = { type: "message_end", message: { role: "toolResult", usage: ONE_REQUEST } };
    const compaction = { type: "compaction_end", result: { usage: ONE_REQUEST } };
    const outcome = await fakePi(print(tool, answer, compaction)).turn();
    expect(outcome).toMatchObject({ status: "completed", usage: { input: 300, output: 30, cacheRead: 120 } });
  });
});

test.each([
  ["No session found matching 'lost'", 1],
  ["Session found in different project: /repo", 0],
])("a session is begun afresh after: %s", async (complaint, code) => {
  const pi = fakePi(`case "$*" in *--session*) echo "${complaint}" >&2; exit ${code};; esac; ${play("edit")}`);
  expect((await pi.turn({ session: { id: "lost" } })).status).toBe("completed");
  expect(pi.calls()).toEqual(["[-p][--mode][json][--session][lost]", "[-p][--mode][json]"]);
});

describe("failures, all with exit 0", () => {
  test("a server error is an outage", async () => {
    expect(await fakePi(play("http-500")).turn()).toMatchObject({ status: "limited", isOutage: true });
  });

  test.each([
    ["an answer cut at the output limit", print(answering({ stopReason: "length" })), "(length)"],
    ["an aborted answer", print(answering({ stopReason: "aborted" })), "(aborted)"],
    ["a tool call with nothing after it", print(answering({ stopReason: "toolUse" })), "without reporting"],
    ["a further request that is never answered", print(answer, { type: "turn_start" }), "without reporting"],
  ])("%s is a crash", async (_, script, detail) => {
    expect(await fakePi(script).turn()).toMatchObject({ status: "crashed", detail: expect.stringContaining(detail) });
  });

  test("an error that pi recovers from is none", async () => {
    expect((await fakePi(play("http-429") + print({ type: "turn_start" }, answer)).turn()).status).toBe("completed");
  });
});

test("having no login is unauthorized", async () => {
  const outcome = await fakePi("echo 'No API key found for anthropic.' >&2; exit 1").turn();
  expect(outcome).toEqual({
    status: "unauthorized",
    detail: "No API key found for anthropic.",
    remedy: expect.stringContaining("/login"),
  });
});
