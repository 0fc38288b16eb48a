import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { runTurn } from "@twokey/harness-kit";
import { onTestFinished, vi } from "vitest";
import { MockModel } from "../../../test/agents/mock/model.ts";
import { apiHarness } from "../src/index.ts";

export const KEY = "sk-test-0123456789";
export const PROTOCOLS = ["openai", "anthropic"];
export const DONE = { text: "Done." };

export function stubKeys(key = KEY) {
  vi.stubEnv("OPENAI_API_KEY", key);
  vi.stubEnv("ANTHROPIC_API_KEY", key);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** A project inside a folder that stands for the rest of the machine. */
export function project(files = {}) {
  const outside = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-api-")));
  onTestFinished(() => fs.rmSync(outside, { recursive: true, force: true }));
  const cwd = path.join(outside, "project");
  const file = (name) => path.join(cwd, name);
  fs.mkdirSync(cwd);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(file(name)), { recursive: true });
    fs.writeFileSync(file(name), content);
  }
  return { outside, cwd, file, read: (name, encoding = "utf8") => fs.readFileSync(file(name), encoding) };
}

/** The harness on a project, with a mock model on loopback. */
export async function rig({ files, ...options } = {}) {
  stubKeys();
  const place = project(files);
  const mock = await MockModel.start();
  onTestFinished(() => mock.close());
  const harness = apiHarness({ baseUrl: mock.url, ...options });

  async function turn(script, request = {}) {
    mock.play(script);
    const events = [];
    const signal = new AbortController().signal;
    const usual = { prompt: "Work.", cwd: place.cwd, role: "worker", access: "write", model: "mock-model", signal };
    const outcome = await runTurn(harness, { ...usual, ...request }, (event) => events.push(event));
    const { requests } = mock;
    return { outcome, events, requests, bodies: requests.map(({ body }) => JSON.parse(body)) };
  }

  /** What the model gets back from one tool call. */
  async function call(tool, input, request) {
    const { bodies } = await turn([{ tool, input }, DONE], request);
    return bodies[1].messages.at(-1).content;
  }

  /** Puts a hand-made server in the mock's place, for what a well-behaved one never sends. */
  function serve(respond) {
    const seen = [];
    mock.server.removeAllListeners("request").on("request", async (incoming, response) => {
      const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
      respond(response, body, seen.push({ url: incoming.url, headers: incoming.headers, body }) - 1);
    });
    return seen;
  }

  return { ...place, mock, turn, call, serve };
}

/** Sends Chat Completions chunks. */
export function stream(response, ...chunks) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(""));
}

export const says = (content, finish_reason = "stop") => ({ choices: [{ delta: { content }, finish_reason }] });

export function calls(list, finish_reason = "tool_calls") {
  const tool_calls = list.map(([name, input], index) => ({
    index,
    id: `call_${index}`,
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
  return { choices: [{ delta: { tool_calls }, finish_reason }] };
}
