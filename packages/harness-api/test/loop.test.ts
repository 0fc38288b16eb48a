import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { calls, DONE, PROTOCOLS, rig, says, stream } from "./rig.ts";

const LIST = { tool: "list", input: {} };
const REVIEWER = { role: "approver", access: "read" };

describe.each(PROTOCOLS)("%s", (provider) => {
  test("a turn works through its tools, tells its usage after each request, and prints nothing", async () => {
    const printers = ["log", "info", "warn", "error"].map((name) => vi.spyOn(console, name));
    onTestFinished(() => vi.restoreAllMocks());
    const { turn, read } = await rig({ provider });
    const writing = { text: "Writing.", tool: "write", input: { path: "a/b.txt", content: "hi" } };
    // The SDK warns that this model's output limit is lower than ours.
    const model = "claude-3-haiku-20240307";
    const { outcome, events } = await turn([{ status: 500, message: "oops" }, writing, DONE], { model });
    expect(outcome).toMatchObject({ status: "completed", reply: "Done." });
    expect(read("a/b.txt")).toBe("hi");
    expect(events).toMatchObject([
      { type: "model", name: model },
      { type: "usage", usage: { input: 100, output: 10, cacheRead: 40 } },
      { type: "message", text: "Writing." },
      { type: "tool", name: "write", detail: "a/b.txt" },
      { type: "usage", usage: { input: 200, output: 20, cacheRead: 80 } },
      { type: "message", text: "Done." },
    ]);
    expect(printers.flatMap((printer) => printer.mock.calls)).toEqual([]);
  });

  test("a session is continued and billed by the call, and an unknown one starts afresh", async () => {
    const { turn } = await rig({ provider });
    const { session } = (await turn([LIST, { text: "FIRST_REPLY" }])).outcome;
    const again = await turn([DONE], { session, prompt: "More." });
    expect(again.outcome).toMatchObject({ session, usage: { input: 100 } });
    expect(again.requests[0].body).toMatch(/Work\..*FIRST_REPLY.*More\./);

    const fresh = await turn([DONE], { session: { id: "unknown" } });
    expect(fresh.requests[0].body).not.toContain("FIRST_REPLY");
    expect([session.id, "unknown"]).not.toContain(fresh.outcome.session.id);
  });

  test("a reviewer has only the tools that read", async () => {
    const { turn, cwd } = await rig({ provider });
    const attempts = [
      { tool: "write", input: { path: "a", content: "" } },
      { tool: "shell", input: { command: "touch b" } },
    ];
    const { outcome, requests } = await turn([...attempts, DONE], REVIEWER);
    expect([outcome.status, requests[0].tools]).toEqual(["completed", ["read", "list", "search"]]);
    expect(requests[2].body).toContain("there are read, list, search");
    expect(fs.readdirSync(cwd)).toEqual([]);
  });
});

test("Anthropic is asked to cache the system prompt and the conversation, within its four marks", async () => {
  const { bodies } = await (await rig({ provider: "anthropic" })).turn([LIST, LIST, LIST, DONE]);
  const { system, messages } = bodies[3];
  expect(system[0].cache_control).toEqual({ type: "ephemeral" });
  const isMarked = messages.map(({ content }) => "cache_control" in content.at(-1));
  expect(isMarked).toEqual([false, false, false, false, true, false, true]);
});

test("calls in one answer run in order, and each bad one gets an error of its own", async () => {
  const { turn, serve, read } = await rig();
  const answer = calls([
    ["shell", { command: "sleep 0.1; echo one > f" }],
    ["read", '{"path": '],
    ["read", { file: "f" }],
    ["constructor", {}],
    ["edit", { path: "f", old_text: "one", new_text: "two" }],
  ]);
  const seen = serve((response, _, index) => stream(response, index === 0 ? answer : says("Done.")));
  expect((await turn([])).outcome.status).toBe("completed");
  expect(read("f")).toBe("two\n");
  expect(seen[1].body.messages.slice(3).map(({ content }) => content)).toEqual([
    "[exit code 0]",
    "Error: the arguments are not a valid JSON object",
    expect.stringMatching(/^Error: bad arguments.*path/s),
    expect.stringMatching(/^Error: there is no tool "constructor"/),
    "Made 1 replacement in f.",
  ]);
});

test("a thought signature goes back with its call", async () => {
  const { turn, serve } = await rig();
  const extra_content = { google: { thought_signature: "signed" } };
  const answer = calls([["list", {}]]);
  Object.assign(answer.choices[0].delta.tool_calls[0], { extra_content });
  const seen = serve((response, _, index) => stream(response, index === 0 ? answer : says("Done.")));
  await turn([]);
  expect(seen[1].body.messages[2].tool_calls).toMatchObject([{ extra_content }]);
});

test("at the cap a worker's turn completes, and a reviewer that was told to answer and did not has crashed", async () => {
  const { turn } = await rig({ args: ["--max-steps", "3"] });
  const worker = await turn(() => LIST);
  expect(worker.outcome).toMatchObject({ status: "completed", reply: expect.stringContaining("limit of 3") });
  expect(worker.requests).toHaveLength(3);

  const reviewer = await turn(() => LIST, REVIEWER);
  expect(reviewer.outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining("--max-steps") });
  expect(reviewer.requests.map(({ body }) => body.includes("reply now"))).toEqual([false, false, true]);
});

test("a prompt that was never answered is not sent twice", async () => {
  const { turn } = await rig();
  const { session } = (await turn([{ status: 429, message: "slow down" }])).outcome;
  expect((await turn([DONE], { session })).bodies[0].messages.map(({ role }) => role)).toEqual(["system", "user"]);
});

test("only so many sessions are kept", async () => {
  const { turn } = await rig();
  const sessions = [];
  while (sessions.length < 65) sessions.push((await turn([DONE])).outcome.session);
  expect((await turn([DONE], { session: sessions[1] })).outcome.session).toEqual(sessions[1]);
  expect((await turn([DONE], { session: sessions[0] })).outcome.session).not.toEqual(sessions[0]);
});
