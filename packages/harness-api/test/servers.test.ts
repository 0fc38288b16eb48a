import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { calls, DONE, PROTOCOLS, rig, says, stream } from "./rig.ts";

const WRITE = ["write", { path: "f", content: "x" }];

describe.each(PROTOCOLS)("%s", (provider) => {
  test("a rejected key and a limit end the turn at the first request", async () => {
    const { turn } = await rig({ provider });
    const rejected = await turn(() => ({ status: 401, message: "no" }));
    expect(rejected.outcome).toMatchObject({ remedy: `Correct ${provider.toUpperCase()}_API_KEY.` });

    const before = Date.now();
    const limited = await turn(() => ({ status: 429, message: "no", headers: { "retry-after": "90" } }));
    expect(limited.outcome.resetsAt).toBeGreaterThanOrEqual(before + 90_000);
    expect(limited.outcome.resetsAt).toBeLessThanOrEqual(Date.now() + 90_000);
    expect([rejected.requests.length, limited.requests.length]).toEqual([1, 1]);
  });

  test("a server error and a dropped connection are retried", async () => {
    const script = [{ status: 502, message: "no" }, { text: "Half of this", breakOff: true }, DONE];
    expect((await (await rig({ provider })).turn(script)).outcome).toMatchObject({ reply: "Done." });
  });

  test("a refused connection names the URL", async () => {
    const { turn, mock } = await rig({ provider });
    const { url } = mock;
    mock.close();
    expect((await turn([])).outcome.detail).toMatch(new RegExp(`^${url}/v1/\\S+ refused the connection`));
  });
});

const DATE = "Fri, 01 Jan 2100 00:00:00 GMT";

test.each([
  [
    { status: 429, headers: { "retry-after": DATE } },
    { status: "limited", resetsAt: Date.parse(DATE) },
  ],
  [
    { status: 503, headers: { "retry-after": DATE } },
    { status: "limited", resetsAt: Date.parse(DATE) },
  ],
  [{ status: 429, body: { error: { message: "pay", code: "insufficient_quota" } } }, { status: "crashed" }],
  [{ status: 404, body: { error: "no such model" } }, { detail: expect.stringMatching(/HTTP 404.*no such model/) }],
  [{ status: 307, headers: { location: "/moved" } }, { detail: expect.stringContaining("redirect to /moved") }],
])("%j is not retried", async (reply, expected) => {
  const { outcome, requests } = await (await rig()).turn(() => ({ message: "no", ...reply }));
  expect(outcome).toMatchObject(expected);
  expect(requests).toHaveLength(1);
});

test("an error inside a stream counts, whatever follows it", async () => {
  const { turn, serve } = await rig();
  serve((response) => stream(response, says("Half", null), { error: { message: "busy", code: 429 } }, says("")));
  expect((await turn([])).outcome).toMatchObject({ status: "limited", detail: expect.stringContaining("busy") });
});

test.each([
  ["breaks off", null, 4],
  ["reaches the output limit", "length", 3],
  ["is filtered", "content_filter", 1],
])("an answer that %s runs no tool and is no success", async (_, finish, tries) => {
  const { turn, serve, cwd } = await rig();
  const seen = serve((response) => stream(response, says("Done.", null), calls([WRITE], finish)));
  expect((await turn([])).outcome.status).toBe("crashed");
  expect([seen.length, fs.readdirSync(cwd)]).toEqual([tries, []]);
});

test.each([
  [undefined, undefined],
  [{ prompt_tokens: 0, completion_tokens: 0 }, undefined],
  [
    { prompt_tokens: 10, completion_tokens: 2, total_tokens: 17 },
    { input: 10, output: 7, cacheRead: 0, cacheWrite: 0 },
  ],
])("usage %j counts as %j", async (usage, expected) => {
  const { turn, serve } = await rig();
  serve((response) => stream(response, { ...says("Done."), usage }));
  const { outcome } = await turn([]);
  expect([outcome.status, outcome.usage]).toEqual(["completed", expected]);
});

test("a server that refuses stream options and answers in one piece will do", async () => {
  const { turn, serve, read } = await rig();
  const seen = serve((response, body, index) => {
    if (body.stream_options) return response.writeHead(422).end("unknown field stream_options");
    const message = (index === 1 ? calls([WRITE]) : says("Done.")).choices[0].delta;
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message }], usage: { prompt_tokens: 5, completion_tokens: 1 } }));
  });
  expect((await turn([])).outcome).toMatchObject({ reply: "Done.", usage: { input: 10, output: 2 } });
  expect([read("f"), seen.length]).toEqual(["x", 3]);
});

test.each([
  ["line", 200, "text/event-stream", "x".repeat(65_536), "a line longer than any answer"],
  ["body", 200, "application/json", "x\n".repeat(32_768), "a body longer than any answer"],
  ["error", 500, "text/html", "x\n".repeat(32_768), "a body longer than any answer"],
  ["answer", 200, "text/event-stream", `data: ${JSON.stringify(says("x".repeat(65_536), null))}\n\n`, "without end"],
])("an endless %s is cut off", async (_, status, type, piece, cause) => {
  const { turn, serve } = await rig();
  serve((response) => {
    response.writeHead(status, { "content-type": type }).on("drain", () => response.write(piece));
    response.write(piece + piece);
  });
  expect((await turn([])).outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining(cause) });
});

test("a stream that stalls reaches the idle limit, and one that trickles reaches only the deadline", async () => {
  const { turn, serve } = await rig();
  serve((response, _, index) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(`data: ${JSON.stringify(says("Half", null))}\n\n`);
    if (index === 0) return;
    const timer = setInterval(() => response.write(": still here\n\n"), 20);
    response.on("close", () => clearInterval(timer));
  });
  const limits = { idleTimeoutMs: 1500, timeoutMs: 3000 };
  expect((await turn([], limits)).outcome).toMatchObject({ status: "timed-out", limit: "idle" });
  expect((await turn([], limits)).outcome).toMatchObject({ status: "timed-out", limit: "deadline" });
});
