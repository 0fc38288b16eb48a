import { expect, onTestFinished, test, vi } from "vitest";
import { acpHarness } from "../src/index.ts";
import { END, play, say, turnOf } from "./script.ts";

test("diagnose names a missing command or program", async () => {
  const diagnose = (command) => acpHarness({ command }).diagnose({ cwd: "." });
  expect(await diagnose(undefined)).toContain("--agent-cmd");
  expect(await diagnose("no-such-agent acp")).toContain("no-such-agent, which is not on PATH");
  expect(await diagnose("sh -c true")).toBeUndefined();
});

test.each([
  ["echo 'unknown flag' >&2; exit 2", /exited with code 2 before it spoke ACP.*unknown flag/s],
  ["echo 'Usage: agent'", /ACP mode.*Usage: agent/s],
  ["cat", /ACP mode/],
])("`%s` is no ACP agent", async (command, words) => {
  const { outcome } = await turnOf(acpHarness({ command }));
  expect(outcome).toMatchObject({ status: "crashed", detail: expect.stringMatching(words) });
});

test("a program that never answers is given up on, with no limit set", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const turn = turnOf(acpHarness({ command: "sleep 600" }));
  await vi.advanceTimersByTimeAsync(120_000);
  expect((await turn).outcome.detail).toMatch(/did not answer within 120 s.*ACP mode/);
});

test("another version of the protocol is named", async () => {
  const { outcome } = await play({ initialize: [{ result: { protocolVersion: 7 } }] });
  expect(outcome.detail).toContain("version 7");
});

test("an agent that dies leaves its last words and its session", async () => {
  const { outcome } = await play({ "session/prompt": [say("Half"), { exit: 3 }] });
  expect(outcome).toMatchObject({ detail: expect.stringMatching(/code 3.*out of memory/s), session: { id: "s1" } });
});

test("an agent that has answered may leave at once, or refuse to", async () => {
  const leaving = await play({ "session/prompt": [say("Done."), END, { exit: 0 }] });
  const lingering = await play({ lingers: true });
  expect([leaving.outcome.reply, lingering.outcome.reply, lingering.isBusy()]).toEqual(["Done.", "Done.", false]);
});

test("messages that make no sense are passed over in silence", async () => {
  const printed = vi.spyOn(console, "error");
  onTestFinished(() => printed.mockRestore());
  const steps = [
    { print: '{"jsonrpc":"2.0","id":99,"result":{}}\n{"jsonrpc":"2.0","method":"session/update"}\n' },
    { update: { sessionUpdate: "tool_call" } },
    { ask: "session/request_permission" },
    { print: "\u001b]0;title\u0007" },
    say("Done."),
    END,
    END,
  ];
  expect((await play({ "session/prompt": steps })).outcome.reply).toBe("Done.");
  expect(printed).not.toHaveBeenCalled();
});

test.each([
  ["max_turn_requests", "write", "completed"],
  ["max_turn_requests", "read", "crashed"],
  ["max_tokens", "write", "crashed"],
  ["refusal", "write", "crashed"],
  ["cancelled", "write", "crashed"],
])("stopping for %s with %s access counts as %s", async (stopReason, access, status) => {
  const { outcome } = await play({ "session/prompt": [say("So far."), { result: { stopReason } }] }, { access });
  expect(outcome.status).toBe(status);
});

test.each([
  [{ code: -32000, message: "Gemini API key is missing or not configured." }, "unauthorized"],
  [{ code: -32603, message: "Internal error", data: { details: "401 invalid api key" } }, "unauthorized"],
  [{ code: -32603, message: "Usage limit reached. Try again in 5 minutes." }, "limited"],
  [{ code: -32000, message: "The disk is full." }, "crashed"],
])("the error %j is %s", async (error, status) => {
  expect((await play({ "session/new": [{ error }] })).outcome.status).toBe(status);
});

test("the remedy names the agent's own ways to log in", async () => {
  const authMethods = [{ id: "a", name: "Login", description: "Run `agent login`" }];
  const { outcome } = await play({
    initialize: [{ result: { protocolVersion: 1, authMethods } }],
    "session/new": [{ error: { code: -32000, message: "Authentication required" } }],
  });
  expect(outcome.remedy).toContain("Run `agent login`");
});
