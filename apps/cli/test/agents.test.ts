import { describe, expect, test } from "vitest";
import { chooseAgents, requireUsed } from "../src/agents/choose.ts";
import { optionsFor, overlay } from "../src/agents/layers.ts";
import { readCommandLine } from "../src/options/command-line.ts";
import { parseOptions } from "../src/options/parse.ts";

const flags = (line) => parseOptions("run", readCommandLine(line.split(" ")));
const choose = (options) => chooseAgents({ ...options, harness: options.harness ?? "claude" });
const agents = (...lines) => choose(lines.map(flags).reduce(overlay, {}));

const CHOICES = [
  ["--model a", { harness: "claude", model: "a" }, { harness: "claude", model: "a" }],
  ["--model a --llm-model b", { harness: "claude", model: "a" }, { harness: "claude", model: "b" }],
  ["--model a --llm-provider codex", { harness: "claude", model: "a" }, { harness: "codex" }],
  ["--agent-arg --yolo --agent-arg=-x", { harness: "claude", args: ["--yolo", "-x"] }, { harness: "claude" }],
  ["--llm-arg -x", { harness: "claude" }, { harness: "claude", args: ["-x"] }],
  ["--agent-cmd a", { harness: "command", command: "a" }, { harness: "command", command: "a" }],
  ["--agent-cmd a --llm-cmd b", { harness: "command", command: "a" }, { harness: "command", command: "b" }],
  ["--llm-provider command --agent-cmd a", { harness: "claude" }, { harness: "command", command: "a" }],
  [
    "--harness acp --agent-cmd a --llm-provider command --llm-cmd b",
    { harness: "acp", command: "a" },
    { harness: "command", command: "b" },
  ],
  ["--base-url u", { harness: "api", baseUrl: "u" }, { harness: "api", baseUrl: "u" }],
  ["--llm-provider openai --base-url u", { harness: "claude" }, { harness: "openai", baseUrl: "u" }],
  [
    "--harness api --base-url u --api-key-env K --llm-provider anthropic",
    { harness: "api", baseUrl: "u", apiKeyEnv: "K" },
    { harness: "anthropic" },
  ],
  [
    "--base-url u --api-key-env K --llm-base-url v",
    { harness: "api", baseUrl: "u", apiKeyEnv: "K" },
    { harness: "api", baseUrl: "v" },
  ],
  ["--harness mine --base-url u", { harness: "mine", baseUrl: "u" }, { harness: "mine", baseUrl: "u" }],
];

test.for(CHOICES)("%s", ([line, worker, reviewer]) => {
  expect(agents(line)).toEqual({ worker, reviewer });
});

test("one role can be set apart from the other reviewers", () => {
  expect(agents("--llm-provider codex --llm-model a --role approver=:b").roles).toEqual({
    approver: { harness: "codex", model: "b" },
  });
});

test("a fallback shares the worker's arguments and endpoint only on the same harness", () => {
  expect(
    agents("--harness api --base-url u --model a --agent-arg -x --fallback api:b,codex --fallback ollama:qwen3:8b")
      .fallbacks,
  ).toEqual([
    { harness: "api", model: "b", baseUrl: "u", args: ["-x"] },
    { harness: "codex" },
    { harness: "ollama", model: "qwen3:8b" },
  ]);
});

describe("a later layer", () => {
  test("that changes the harness drops what was for the old one", () => {
    const codex = { harness: "codex" };
    expect(agents("--harness claude --model a --llm-model b --agent-arg -x", "--harness codex")).toEqual({
      worker: codex,
      reviewer: codex,
    });
  });

  test("leaves a reviewer that was named, even as the worker's own harness", () => {
    expect(agents("--harness claude --llm-provider claude --llm-model b", "--harness codex").reviewer).toEqual({
      harness: "claude",
      model: "b",
    });
  });
});

describe("a resume", () => {
  const more = [
    "--llm-provider codex --role approver=pi:b",
    "--fallback command --agent-cmd a",
    "--model a --role approver=:b",
  ];

  test.for([...CHOICES.map(([line]) => line), ...more])("with no flags keeps the agents of %s", (line) => {
    expect(choose(overlay(optionsFor(agents(line)), {}))).toEqual(agents(line));
  });

  test("with a new model keeps the reviewer's own", () => {
    const resumed = choose(overlay(optionsFor(agents("--model a --llm-model b")), flags("--model c")));
    expect([resumed.worker.model, resumed.reviewer.model]).toEqual(["c", "b"]);
  });
});

test.for([
  ["--harness codex --base-url u", "--base-url does not apply to codex"],
  ["--harness claude --agent-cmd a", "--agent-cmd does not apply to claude"],
  ["--llm-cmd a", "--llm-cmd does not apply to claude"],
  ["--role worker=codex", "for the role approver"],
  ["--fallback codex:", "give a harness or HARNESS:MODEL"],
  ["--api-key-env sk-123", "--api-key-env cannot be that; give the name of a variable"],
])("%s is refused", ([line, message]) => {
  expect(() => requireUsed(flags(line), agents(line))).toThrow(message);
});
