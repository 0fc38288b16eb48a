// The fixtures are what OpenCode 1.19.5 printed against a mock model, which billed every request 100 input,
// 10 output (3 of them reasoning) and 40 cache-read tokens.
import { describe, expect, test, vi } from "vitest";
import { fakeCli, print, recordingsIn } from "../../../test/support/fake-cli.ts";
import { opencodeHarness } from "../src/index.ts";

const { eventsOf, play } = recordingsIn(import.meta.dirname);
const fakeOpencode = (script, options) => fakeCli(opencodeHarness(options), script);
const [start, text, finish] = eventsOf("edit").slice(-3);
const changed = (event, part) => ({ ...event, part: { ...event.part, ...part } });
const failing = (name, data) => print({ type: "error", error: { name, data } });
const jsonIn = (cli, variable) => JSON.parse(new RegExp(`^${variable}=(.*)`, "m").exec(cli.read("env"))[1]);
const REVIEW = { role: "approver", access: "read" };

describe("a turn", () => {
  test("a worker's turn gives its activity, model, session and running usage", async () => {
    const opencode = fakeOpencode(play("edit"));
    const events = [];
    const outcome = await opencode.turn({ model: "router/maker/model" }, (event) => events.push(event));
    expect(outcome).toMatchObject({ status: "completed", session: { id: start.sessionID } });
    expect(events.filter(({ type }) => type !== "usage")).toEqual([
      { type: "model", name: "maker/model" },
      { type: "tool", name: "write", detail: "/repo/hello.txt" },
      { type: "tool", name: "bash", detail: "echo hi > shell.txt && pwd" },
      { type: "message", text: "Done: wrote hello.txt." },
    ]);
    expect(events.flatMap(({ usage }) => usage?.output ?? [])).toEqual([10, 20, 30]);
    expect(opencode.calls()).toEqual([
      "[run][--format][json][--print-logs][--log-level][ERROR][--model][router/maker/model][--title][twokey worker][--auto][--agent][build]",
    ]);
  });

  test("the reply is the last step's text alone", async () => {
    const earlier = [start, changed(text, { text: "BLOCKED: not yet" }), changed(finish, { reason: "tool-calls" })];
    const outcome = await fakeOpencode(print(...earlier, start, text, changed(text, { text: "More." }), finish)).turn();
    expect(outcome.reply).toBe("Done: wrote hello.txt.\nMore.");
  });

  test("of an endless reply, the end is kept", async () => {
    const flood = `yes '${JSON.stringify(changed(text, { text: "x".repeat(5000) }))}' | head -n 1000\n`;
    const { reply } = await fakeOpencode(print(start) + flood + print(text, finish)).turn();
    expect([reply.length < 300_000, reply.endsWith("\nDone: wrote hello.txt.")]).toEqual([true, true]);
  });

  test("a model with no price has no cost", async () => {
    const { usage } = await fakeOpencode(print(start, text, changed(finish, { cost: 0 }))).turn();
    expect(usage).toStrictEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 0 });
  });

  test("an unknown session is begun afresh", async () => {
    const unknown = `case "$*" in *--session*) echo 'Error: Session not found' >&2; exit 1;; esac;`;
    const opencode = fakeOpencode(unknown + play("edit"));
    expect((await opencode.turn({ session: { id: "lost" } })).status).toBe("completed");
    expect(opencode.calls().map((call) => call.includes("[--session][lost]"))).toEqual([true, false]);
  });
});

describe("settings", () => {
  test("an outer OpenCode's variables are dropped, and the user's are kept", async () => {
    const opencode = fakeOpencode(play("edit"));
    const names = ["OPENCODE", "OPENCODE_PID", "OPENCODE_CONFIG"];
    expect(await opencode.inherits(names)).toEqual(["OPENCODE_CONFIG"]);
  });

  test("a reviewer is added to the user's inline configuration, comments and all", async () => {
    const opencode = fakeOpencode(play("edit"));
    const own = `\uFEFF{ // mine\r\n "provider": { "a": { "api": "http://a/v1" } }, "agent": { "mine": {} }, }`;
    vi.stubEnv("OPENCODE_CONFIG_CONTENT", own);
    await opencode.turn(REVIEW);
    expect(jsonIn(opencode, "OPENCODE_CONFIG_CONTENT")).toMatchObject({
      provider: { a: { api: "http://a/v1" } },
      agent: { mine: {}, "twokey-reviewer": { permission: { "*": "deny" } } },
    });
  });

  test.each(['{"key": SECRET', "[]"])("no reviewer starts when that configuration is %s", async (own) => {
    const opencode = fakeOpencode(play("edit"));
    const { status, detail } = await opencode.turn({ ...REVIEW, env: { OPENCODE_CONFIG_CONTENT: own } });
    expect(status).toBe("crashed");
    expect(opencode.calls).toThrow("ENOENT");
    expect(detail).toMatch(/^OPENCODE_CONFIG_CONTENT is not a JSON object(?!.*SECRET)/);
  });

  test.each([
    ['{"webfetch":"deny"}', { task: "deny", webfetch: "deny" }],
    ['{"task":"allow"}', { task: "allow" }],
  ])("a worker has subagents only if OPENCODE_PERMISSION says so: %s", async (own, merged) => {
    const opencode = fakeOpencode(play("edit"));
    await opencode.turn({ env: { OPENCODE_PERMISSION: own } });
    expect(jsonIn(opencode, "OPENCODE_PERMISSION")).toEqual(merged);
  });

  test("extra arguments choose a worker's agent and server, and never a reviewer's", async () => {
    const opencode = fakeOpencode(play("edit"), { args: ["--agent", "mine", "--attach=http://a", "--title=t"] });
    await opencode.turn();
    await opencode.turn(REVIEW);
    expect(opencode.calls()).toEqual([
      "[run][--format][json][--print-logs][--log-level][ERROR][--auto][--agent][mine][--attach=http://a][--title=t]",
      "[run][--format][json][--print-logs][--log-level][ERROR][--agent][twokey-reviewer][--title=t]",
    ]);
  });
});

describe("failures, all with exit 0", () => {
  test("a server error is an outage, even before a good step", async () => {
    const outcome = await fakeOpencode(play("http-500") + play("edit")).turn();
    expect(outcome).toMatchObject({ status: "limited", isOutage: true });
  });

  test("silence after a failed request in its log is a limit, unless it has got through since", async () => {
    const log = `echo 'timestamp=1 level=ERROR run=1 message="stream error" small=false error.error="AI_APICallError: rate limit"' >&2; sleep 0.1\n`;
    const after = (script) => fakeOpencode(`${log}${script}\nsleep 60`).turn({ idleTimeoutMs: 2000 });
    expect(await after("")).toMatchObject({ status: "limited", detail: "rate limit" });
    expect(await after(print(start, finish))).toMatchObject({ status: "timed-out" });
  });

  const unpaid = { message: "Check your plan.", statusCode: 429, responseBody: '{"code":"insufficient_quota"}' };

  test.each([
    ["an error of a new shape", play("edit") + print({ type: "error", error: 1 }), "failed"],
    ["an answer cut at the output limit", print(start, text, changed(finish, { reason: "length" })), "(length)"],
    ["a tool call with nothing after it", print(...eventsOf("edit").slice(0, 3)), "(tool-calls)"],
    ["a further step that never ends", play("edit") + print(start, text), "without reporting"],
    ["an empty account", failing("APIError", unpaid), "insufficient_quota"],
    ["an unknown model", failing("UnknownError", { message: "Unexpected server error." }), "opencode models"],
  ])("%s is a crash", async (_, script, detail) => {
    const outcome = await fakeOpencode(script).turn();
    expect(outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining(detail) });
  });

  test("a provider with no key is unauthorized", async () => {
    const outcome = await fakeOpencode(failing("ProviderAuthError", { message: "Set a key." })).turn();
    expect(outcome).toMatchObject({ status: "unauthorized", remedy: expect.stringContaining("opencode auth login") });
  });

  test("a limit lifts when its Retry-After header says", async () => {
    const earliest = Date.now() + 3_600_000;
    const limit = { message: "slow down", statusCode: 429, responseHeaders: { "retry-after": "3600" } };
    const { status, resetsAt } = await fakeOpencode(failing("APIError", limit)).turn();
    expect([status, resetsAt >= earliest]).toEqual(["limited", true]);
  });
});
