import { expect, test } from "vitest";
import { apiHarness } from "../src/index.ts";
import { readArgs } from "../src/settings/args.ts";
import { endpointOf } from "../src/settings/endpoint.ts";
import { DONE, KEY, PROTOCOLS, rig, says, stream, stubKeys } from "./rig.ts";

const KEYS = { OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: "a" };

test.each([
  [{ model: "gpt-5" }, "https://api.openai.com/v1/responses", "o"],
  [{ model: "claude-sonnet-4-6" }, "https://api.anthropic.com/v1/messages", "a"],
  [{ provider: "openai", model: "claude-x" }, "https://api.openai.com/v1/responses", "o"],
  [{ provider: "anthropic" }, "https://api.anthropic.com/v1/messages", "a"],
  [{ provider: "ollama" }, "http://127.0.0.1:11434/v1/chat/completions", undefined],
  [{ baseUrl: "https://a.example/api/v1", model: "claude-x" }, "https://a.example/api/v1/chat/completions", "o"],
  [{ baseUrl: "https://a.example/openai/v1/responses" }, "https://a.example/openai/v1/responses", "o"],
  [{ baseUrl: "localhost:8000" }, "http://localhost:8000/v1/chat/completions", "o"],
  [{ baseUrl: " a.example/v1/ \n" }, "https://a.example/v1/chat/completions", "o"],
  [{ baseUrl: "http://a.example/v1/chat/completions/" }, "http://a.example/v1/chat/completions", "o"],
  [{ baseUrl: "https://a.example/v1beta/openai/" }, "https://a.example/v1beta/openai/chat/completions", "o"],
  [{ baseUrl: "https://a.example/x/chat/completions?v=2" }, "https://a.example/x/chat/completions?v=2", "o"],
  [{ baseUrl: "https://a.example/v1/team/anthropic" }, "https://a.example/v1/team/anthropic/v1/messages", "a"],
  [{ baseUrl: "https://anthropic.example/v1" }, "https://anthropic.example/v1/messages", "a"],
  [{ baseUrl: "https://a.example/v1/messages" }, "https://a.example/v1/messages", "a"],
])("%j means %s", (choice, url, key) => {
  const endpoint = endpointOf({ model: "m", ...choice }, KEYS);
  expect([endpoint.url.href, endpoint.key]).toEqual([url, key]);
});

test.each([
  [{}, undefined, /no default model.*--model/],
  [{}, "gpt-5", /OPENAI_API_KEY is not set/],
  [{}, "claude-x", /ANTHROPIC_API_KEY is not set/],
  [{ provider: "ollama", apiKeyEnv: "NO_SUCH_KEY" }, "m", /NO_SUCH_KEY is not set/],
  [{ apiKeyEnv: KEY }, "m", /^(?!.*sk-test).*name of a variable/],
  [{ baseUrl: "ftp://a.example" }, "m", /"ftp:\/\/a.example" is not an http/],
  [{ baseUrl: "http:/a.example" }, "m", /not an http/],
  [{ baseUrl: "two words" }, "m", /not an http/],
  [{ baseUrl: "https://me:hunter2@a.example" }, "m", /^(?!.*hunter2).*holds a login/],
  [{ args: ["--max-step", "3"] }, "m", /no argument "--max-step"/],
  [{ args: ["--max-steps", "0"] }, "m", /--max-steps needs a whole number of 1 or more, not "0"/],
  [{ args: ["--context-window"] }, "m", /--context-window needs a whole number/],
])("diagnose names what is wrong with %j and model %s", async (options, model, problem) => {
  stubKeys("");
  expect(await apiHarness(options).diagnose({ cwd: ".", model })).toMatch(problem);
});

test("arguments may be joined or apart", () => {
  expect(readArgs(["--max-steps 7", "--context-window=32k"])).toEqual({ maxSteps: 7, contextWindow: 32_000 });
});

test.each(PROTOCOLS)("a self-hosted %s endpoint needs no key, and diagnose asks it nothing", async (provider) => {
  const { mock, turn } = await rig({ provider });
  stubKeys("");
  expect(await apiHarness({ provider, baseUrl: mock.url }).diagnose({ cwd: ".", model: "m" })).toBeUndefined();
  expect(mock.requests).toEqual([]);
  const { outcome, requests } = await turn([DONE]);
  expect(outcome.status).toBe("completed");
  expect(Object.keys(requests[0].headers).filter((name) => /authorization|key/.test(name))).toEqual([]);
});

test("the named key is sent, without the newline that a file left on it", async () => {
  const { turn, serve } = await rig({ apiKeyEnv: "MY_KEY" });
  const seen = serve((response) => stream(response, says("Done.")));
  await turn([], { env: { MY_KEY: "another-key\r\n" } });
  expect(seen).toMatchObject([{ url: "/v1/chat/completions", headers: { authorization: "Bearer another-key" } }]);
});
