import * as fc from "fast-check";
import { expect, test } from "vitest";
import { History } from "../src/history/history.ts";
import { apiHarness } from "../src/index.ts";
import { DONE, PROTOCOLS, rig, says, stream } from "./rig.ts";

const files = { big: `${"word ".repeat(20)}\n`.repeat(60) };
const READ = { tool: "read", input: { path: "big" } };
const TOO_LONG = {
  openai: "This model's maximum context length is 8192 tokens.",
  anthropic: "prompt is too long: 9000 tokens > 8192 maximum",
};

test("old results go when the context fills, and the task and the latest result stay", async () => {
  const { turn } = await rig({ files, args: ["--context-window", "8000"] });
  const { outcome, bodies } = await turn([...Array(12).fill(READ), DONE], { prompt: "THE_TASK" });
  const { messages } = bodies.at(-1);
  expect(outcome.status).toBe("completed");
  expect(JSON.stringify(messages).length).toBeLessThan(8000 * 3);
  expect(messages[1].content).toBe("THE_TASK");
  expect(messages[3].content).toMatch(/^\[Cut to save context/);
  expect(messages.at(-1).content).toBe(bodies[1].messages.at(-1).content);
});

test.each(PROTOCOLS)("a window that %s says is smaller is learnt", async (provider) => {
  const { turn } = await rig({ provider, files });
  let [answers, refusals] = [0, 0];
  const { outcome } = await turn(({ body }) => {
    if (body.length < 30_000) return answers++ < 15 ? READ : DONE;
    refusals++;
    return { status: 400, message: TOO_LONG[provider] };
  });
  expect([outcome.status, refusals]).toEqual(["completed", 1]);
});

test("a task that cannot fit ends with the server's words", async () => {
  const { turn } = await rig({ files });
  const { outcome } = await turn((_, index) => (index < 3 ? READ : { status: 400, message: TOO_LONG.openai }));
  expect(outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining(TOO_LONG.openai) });
});

test("any history stays within its window, with its task, and with a result for every call", () => {
  const size = fc.nat(40_000);
  const step = fc.oneof(fc.constantFrom("prompt", "shrink"), fc.array(size, { minLength: 1, maxLength: 3 }));
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const history = new History(8000);
    let task = "first";
    history.begin(task);
    for (const [index, step] of steps.entries()) {
      if (step === "shrink") history.shrink();
      else if (step === "prompt") {
        task = `task ${index}`;
        history.begin(task);
      } else history.add(...exchange(index, step));
      history.fit();

      const { messages } = history;
      const ids = (role) => messages.flatMap((m) => (m.role === role ? m.content.map((part) => part.toolCallId) : []));
      expect(ids("tool")).toEqual(ids("assistant"));
      expect(messages[0].role).toBe("user");
      expect(messages).toContainEqual({ role: "user", content: task });
      expect(Buffer.byteLength(JSON.stringify(messages))).toBeLessThan(8000 * 3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

function exchange(index, sizes) {
  const parts = (rest) =>
    sizes.map((size, call) => ({ toolCallId: `${index}.${call}`, toolName: "read", ...rest(size) }));
  const output = (size) => ({ type: "text", value: "😀".repeat(size / 4) });
  return [
    { role: "assistant", content: parts(() => ({ type: "tool-call", input: {} })) },
    { role: "tool", content: parts((size) => ({ type: "tool-result", output: output(size) })) },
  ];
}

test("a prompt that cannot fit the window is never sent", async () => {
  const { turn } = await rig({ args: ["--context-window", "4k"] });
  const { outcome, requests } = await turn([DONE], { prompt: "word ".repeat(5000) });
  expect([outcome.status, outcome.detail, requests]).toEqual(["crashed", expect.stringContaining("does not fit"), []]);
});

test.each([
  [4096, "crashed"],
  [21_000, "completed"],
])("an answer to 20,000 words, of which the server counts %i tokens, has %s", async (prompt_tokens, status) => {
  const { turn, serve } = await rig();
  serve((response) => stream(response, { ...says("accept"), usage: { prompt_tokens, completion_tokens: 1 } }));
  const { outcome } = await turn([], { access: "read", prompt: "word ".repeat(20_000) });
  expect(outcome.status).toBe(status);
});

test("Ollama is asked for the window, after loading the model if need be", async () => {
  const { mock } = await rig();
  const models = [];
  mock.server.removeAllListeners("request").on("request", ({ url }, response) => {
    if (url === "/api/generate") models.push({ name: "small:latest", context_length: 8000 });
    response.end(JSON.stringify({ models }));
  });
  const bytes = (model, args) =>
    apiHarness({ provider: "ollama", baseUrl: mock.url, args }).promptBytes({
      model,
      signal: AbortSignal.timeout(9000),
    });
  expect([await bytes("small"), await bytes("small", ["--context-window=32k"]), await bytes("unlisted")]).toEqual([
    14_400, 14_400, 7372,
  ]);
});

test("a gateway that wants tools on the Responses API gets them there, and is told to store nothing", async () => {
  const { turn } = await rig({ files });
  const refusal = { status: 400, message: "Function tools are not supported. Please use /v1/responses instead." };
  const { outcome, requests, bodies } = await turn([refusal, READ, DONE], { model: "gpt-5.5" });
  expect([outcome.reply, requests.map(({ api }) => api)]).toEqual(["Done.", ["chat", "responses", "responses"]]);
  expect(bodies[2]).toMatchObject({ store: false, include: ["reasoning.encrypted_content"] });
});
