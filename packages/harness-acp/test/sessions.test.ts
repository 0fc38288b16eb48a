import { describe, expect, test } from "vitest";
import { tokensOf } from "../src/usage.ts";
import { END, play, say, toolCall } from "./script.ts";

const greets = (agentCapabilities) => ({ initialize: [{ result: { protocolVersion: 1, agentCapabilities } }] });
const opens = (settings) => ({ "session/new": [{ result: { sessionId: "s1", ...settings } }] });
const OK = [{ result: {} }];
const session = { id: "earlier" };

test("the reply is the last message, and a thought or another session's message is none", async () => {
  const steps = [
    say("Looking."),
    toolCall("read", "Read a.ts"),
    say("Found.", { messageId: "1" }),
    say("Fix", { messageId: "2" }),
    say("Hmm.", { sessionUpdate: "agent_thought_chunk" }),
    { ...say("A subagent."), sessionId: "other" },
    say("ed.", { messageId: "2" }),
    END,
  ];
  const { outcome, events } = await play({ "session/prompt": steps });
  expect(outcome).toMatchObject({ status: "completed", reply: "Fixed.", session: { id: "s1" }, usage: undefined });
  expect(events.map((event) => event.text ?? event.detail)).toEqual(["Looking.", "Read a.ts", "Found.", "Fixed."]);
});

describe("a session", () => {
  test("is loaded, and its replay is not part of the reply, even when it comes late", async () => {
    const { outcome, events, methods } = await play(
      { "session/load": [say("Old."), ...OK, say("Late.")] },
      { session },
    );
    expect(methods).toEqual(["initialize", "session/load", "session/prompt"]);
    expect(outcome).toMatchObject({ reply: "Done.", session });
    expect(events).toEqual([{ type: "message", text: "Done." }]);
  });

  test("is resumed where that is on offer", async () => {
    const script = { ...greets({ loadSession: true, sessionCapabilities: { resume: {} } }), "session/resume": OK };
    expect((await play(script, { session })).methods).toEqual(["initialize", "session/resume", "session/prompt"]);
  });

  test("that the agent does not know is replaced", async () => {
    const { outcome } = await play({ "session/load": [{ error: { code: -32603, message: "No." } }] }, { session });
    expect(outcome).toMatchObject({ status: "completed", session: { id: "s1" } });
  });

  test("is absent for an agent that cannot continue one", async () => {
    const { outcome, methods } = await play(greets({}), { session });
    expect([outcome.session, methods]).toEqual([undefined, ["initialize", "session/new", "session/prompt"]]);
  });

  test("is charged only what it cost since the last call", async () => {
    const costing = (amount) => ({
      "session/load": OK,
      "session/prompt": [
        { update: { sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount, currency: "USD" } } },
        { result: { stopReason: "end_turn", usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 } } },
      ],
    });
    const first = (await play(costing(0.5))).outcome;
    const second = (await play(costing(0.75), { session: first.session, cwd: first.session.origin.cwd })).outcome;
    expect([first.usage.costUsd, second.usage.costUsd]).toEqual([0.5, 0.25]);
  });
});

test.each([
  ["input includes the cache", { inputTokens: 140, outputTokens: 10 }],
  ["nothing overlaps", { inputTokens: 100, outputTokens: 7, thoughtTokens: 3 }],
  ["both overlap", { inputTokens: 140, outputTokens: 10, thoughtTokens: 3 }],
])("each token counts once when %s", (_, counts) => {
  const usage = tokensOf({ ...counts, cachedReadTokens: 40, totalTokens: 150 });
  expect(usage).toEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 0 });
});

describe("the model", () => {
  const options = [{ group: "g", name: "G", options: [{ value: "a/small" }, { value: "a/large" }] }];
  const withOption = {
    ...opens({ configOptions: [{ id: "m", category: "model", type: "select", currentValue: "a/small", options }] }),
    "session/set_config_option": OK,
  };

  test("is selected through a configuration option", async () => {
    const { heard, events } = await play(withOption, { model: "large" });
    expect(heard[2].params).toEqual({ sessionId: "s1", configId: "m", value: "a/large" });
    expect(events[0]).toEqual({ type: "model", name: "a/large" });
  });

  test("is selected from the older list", async () => {
    const models = { currentModelId: "small", availableModels: [{ modelId: "large" }] };
    const { heard, outcome } = await play({ ...opens({ models }), "session/set_model": OK }, { model: "large" });
    expect([heard[2].params.modelId, outcome.status]).toEqual(["large", "completed"]);
  });

  test.each([
    [withOption, "no model huge; it offers a/small, a/large"],
    [{}, "cannot be asked for the model huge"],
  ])("that cannot be selected fails before any prompt (%#)", async (script, words) => {
    const { outcome, methods } = await play(script, { model: "huge" });
    expect(outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining(words) });
    expect(methods).not.toContain("session/prompt");
  });
});
