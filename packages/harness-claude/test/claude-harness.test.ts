// The fixtures are what Claude Code 2.1.358 printed against a mock model, which billed every request 100 input,
// 10 output, 40 cache-read and 20 cache-write tokens.
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { fakeCli, print, recordingsIn } from "../../../test/support/fake-cli.ts";
import { claudeHarness } from "../src/index.ts";

const { play, eventsOf } = recordingsIn(import.meta.dirname);
const errorResult = (result) => ({ type: "result", subtype: "success", is_error: true, result });
const fakeClaude = (script, version?) => fakeCli(claudeHarness(), script, version);

describe("a turn", () => {
  test("a worker's turn gives its activity, reply, session and exact usage", async () => {
    const claude = fakeClaude(play("edit"));
    const events = [];
    expect(await claude.turn({ model: "opus" }, (event) => events.push(event))).toEqual({
      status: "completed",
      reply: "Done: wrote hello.txt.",
      session: expect.objectContaining({ id: eventsOf("edit")[0].session_id }),
      usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 60, costUsd: 0.001611 },
    });
    expect(events.filter(({ type }) => type !== "usage")).toEqual([
      { type: "model", name: "claude-sonnet-4-6" },
      { type: "tool", name: "Write", detail: "/repo/hello.txt" },
      { type: "tool", name: "Bash", detail: "echo hi > shell.txt && pwd" },
      { type: "message", text: "Done: wrote hello.txt." },
    ]);
    expect(events.flatMap(({ usage }) => usage?.input ?? [])).toEqual([100, 200, 300, 300]);
    expect(claude.read("prompt")).toBe("fix it");
    expect(claude.calls()).toEqual([
      "[-p][--output-format][stream-json][--verbose][--model][opus][--permission-mode][acceptEdits][--allowedTools][Bash][Read][WebSearch][WebFetch]",
    ]);
  });

  test("a reviewer gets read-only tools, and its structured output is the reply", async () => {
    const claude = fakeClaude(print({ ...eventsOf("reviewer").at(-1), result: "Some prose." }));
    const replySchema = { $schema: "https://json-schema.org/draft/2020-12/schema", type: "object" };
    const { reply } = await claude.turn({ role: "approver", access: "read", replySchema });
    expect(reply).toBe('{"verdict":"approve"}');
    expect(claude.calls()).toEqual([
      "[-p][--output-format][stream-json][--verbose][--safe-mode][--setting-sources][user][--strict-mcp-config]" +
        '[--permission-mode][dontAsk][--tools][Read,Grep,Glob][--json-schema][{"type":"object"}]',
    ]);
  });

  test("a model that ignores the schema is quoted as it is", async () => {
    const { reply } = await fakeClaude(play("schema-violated")).turn({ replySchema: { type: "object" } });
    expect(reply).toBe(eventsOf("schema-violated").at(-1).result);
  });

  test("an outer Claude Code's variables are dropped, and the user's are kept", async () => {
    const claude = fakeClaude(play("edit"));
    const names = ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CONFIG_DIR"];
    expect(await claude.inherits(names)).toEqual(names.slice(2));
  });
});

describe("usage", () => {
  test("a continued session is billed for this call alone", async () => {
    const claude = fakeClaude(play("resume"));
    const { usage } = await claude.turn({ session: { id: "earlier" } });
    expect(usage).toEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 20, costUsd: 0.000537 });
    expect(claude.calls()[0]).toContain("[--resume][earlier]");
  });

  test("a session's total cost is taken for the call's only when the session is new", async () => {
    const claude = fakeClaude(print({ ...eventsOf("resume").at(-1), model_usage_since_last_result: undefined }));
    expect((await claude.turn()).usage.costUsd).toBe(0.002148);
    const { usage } = await claude.turn({ session: { id: "earlier" } });
    expect(usage).toEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 20 });
  });

  describe("from a version that gives cost only as a total", () => {
    const older = (name, change = (result) => result) => {
      const events = eventsOf(name);
      return print(...events.slice(0, -1), { ...change(events.at(-1)), model_usage_since_last_result: undefined });
    };
    const beganAgain = (result) => ({ ...result, modelUsage: result.model_usage_since_last_result });

    test.each([
      ["carried over", older("resume"), 1],
      ["begun again", older("resume", beganAgain), 1],
      ["begun again, and as large as before", older("edit"), 3],
    ])("a continued session costs what the call did, with totals %s", async (_, second, requests) => {
      const claude = fakeClaude(`case "$*" in *--resume*) ${second};; *) ${older("edit")};; esac`);
      const { usage } = await claude.turn({ session: (await claude.turn()).session });
      expect(usage).toMatchObject({ input: 100 * requests, costUsd: expect.closeTo(0.000537 * requests, 9) });
    });
  });

  test("a stop at the run's budget is cancelled and billed, and one at the user's own is explained", async () => {
    const stop = {
      subtype: "error_max_budget_usd",
      is_error: true,
      result: undefined,
      errors: ["Reached maximum budget"],
    };
    const claude = fakeClaude(`${print({ ...eventsOf("edit").at(-1), ...stop })} exit 1`);
    expect(await claude.turn({ maxCostUsd: 0.0015 })).toMatchObject({
      status: "cancelled",
      usage: { costUsd: 0.001611 },
    });
    expect(claude.calls()[0]).toContain("[--max-budget-usd][0.0015]");
    for (const maxCostUsd of [5, undefined]) {
      expect(await claude.turn({ maxCostUsd })).toMatchObject({ status: "crashed", detail: "Reached maximum budget" });
    }
  });

  test("a turn cut short by its usage reports what is known, with each message counted once", async () => {
    const [init, first, , second] = eventsOf("edit");
    const budget = new AbortController();
    const outcome = await fakeClaude(`${print(init, first, first, second)} sleep 600`).turn(
      { signal: budget.signal },
      ({ usage }) => usage?.input >= 200 && budget.abort(),
    );
    const usage = { input: 200, output: 2, cacheRead: 80, cacheWrite: 40 };
    expect(outcome).toEqual({ status: "cancelled", session: expect.objectContaining({ id: init.session_id }), usage });
  });
});

describe("sessions", () => {
  test("an unknown session is retried without it", async () => {
    const claude = fakeClaude(`case "$*" in *--resume*) ${play("unknown-session")} exit 1;; esac; ${play("edit")}`);
    const outcome = await claude.turn({ session: { id: "forgotten" } });
    expect(outcome).toMatchObject({
      status: "completed",
      session: expect.objectContaining({ id: eventsOf("edit")[0].session_id }),
    });
    expect(claude.calls().map((call) => call.includes("--resume"))).toEqual([true, false]);
  });

  test.each(["--dangerously-skip-permissions", "outer"])("the session %s is never continued", async (session) => {
    vi.stubEnv("CLAUDE_CODE_SESSION_ID", "outer");
    const claude = fakeClaude(play("edit"));
    await claude.turn({ session: { id: session } });
    expect(claude.calls()).toEqual([expect.not.stringContaining(session)]);
  });
});

describe("failures", () => {
  test.each([
    ["http-500", "limited", "500 internal server error"],
    ["max-turns", "crashed", "Reached maximum number of turns"],
    ["sigterm", "crashed", "without reporting a result"],
    ["http-429", "limited", "rate limit exceeded"],
  ])("%s is %s, even on exit 0", async (name, status, detail) => {
    expect(await fakeClaude(play(name)).turn()).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });

  test("a rejected key stops at the first retry, with a remedy", async () => {
    const outcome = await fakeClaude(`${print(...eventsOf("http-401").slice(0, 2))} sleep 600`).turn();
    expect(outcome).toMatchObject({
      status: "unauthorized",
      remedy: expect.stringMatching(/^Correct ANTHROPIC_API_KEY/),
    });
  });

  test("a login gets one retry to renew itself, and no more", async () => {
    const [init, first, second] = eventsOf("http-401");
    const expired = print({ ...init, apiKeySource: "none" }, first);
    expect((await fakeClaude(expired + play("edit")).turn()).status).toBe("completed");
    expect((await fakeClaude(`${expired}${print(second)} sleep 600`).turn()).status).toBe("unauthorized");
  });

  test("not being logged in is unauthorized", async () => {
    const outcome = await fakeClaude(print(errorResult("Not logged in · Please run /login"))).turn();
    expect(outcome).toMatchObject({ status: "unauthorized", remedy: expect.stringContaining("claude auth login") });
  });

  test("a usage limit says when it ends", async () => {
    const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_900_000_000 } };
    const outcome = await fakeClaude(print(limit, errorResult("You've hit your limit"))).turn();
    expect(outcome).toEqual({ status: "limited", detail: "You've hit your limit", resetsAt: 1_900_000_000_000 });
  });

  test("a usage limit's end is read from its words when no event gives it", async () => {
    const { status, resetsAt } = await fakeClaude(
      print(errorResult("You've hit your limit · resets 3pm (UTC)")),
    ).turn();
    expect([status, new Date(resetsAt).toISOString().slice(11, 16)]).toEqual(["limited", "15:00"]);
  });

  test("a long wait for a rate limit is handed to the caller", async () => {
    const retry = { ...eventsOf("http-429")[1], retry_delay_ms: 3_600_000 };
    const earliest = Date.now() + retry.retry_delay_ms;
    const { status, resetsAt } = await fakeClaude(`${print(retry)} sleep 600`).turn();
    expect([status, resetsAt >= earliest]).toEqual(["limited", true]);
  });

  test("talk of limits in a tool result or a reply is not a limit", async () => {
    const talk = "5-hour limit reached, not logged in";
    const toolResult = { type: "user", message: { content: [{ type: "tool_result", content: talk, is_error: true }] } };
    const hung = await fakeClaude(`${print(toolResult)} sleep 600`).turn({ idleTimeoutMs: 300 });
    expect(hung).toEqual({ status: "timed-out", limit: "idle" });
    const replied = await fakeClaude(print({ ...errorResult(talk), is_error: false })).turn();
    expect(replied).toEqual({ status: "completed", reply: talk });
  });

  test("a CLI from before our flags is named as too old", async () => {
    expect(await claudeHarness().diagnose(fakeClaude("", "2.0.76 (Claude Code)"))).toMatch(/^claude 2.0.76 is too old/);
  });

  test("a missing CLI is diagnosed, and is a crash if run anyway", async () => {
    const claude = fakeClaude("");
    expect(await claudeHarness().diagnose(claude)).toBeUndefined();
    vi.stubEnv("PATH", join(claude.cwd, "empty"));
    expect(await claudeHarness().diagnose(claude)).toMatch(/^claude is not on PATH: .*npm install.*$/);
    expect(await claude.turn()).toEqual({ status: "crashed", detail: "claude is not on PATH" });
  });
});
