import fs from "node:fs";
import path from "node:path";
import { runTurn } from "@twokey/harness-kit";
import { isAlive, scratch } from "../../process/test/scratch.ts";
import { acpHarness } from "../src/index.ts";

const AGENT = path.join(import.meta.dirname, "scripted-agent.mjs");

export const END = { result: { stopReason: "end_turn" } };

export const say = (text, rest = {}) => ({
  update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text }, ...rest },
});

export const toolCall = (kind, title = "A call") => ({
  update: { sessionUpdate: "tool_call", toolCallId: "t1", kind, title },
});

export function scripted(folder, script, args = []) {
  const own = (name) => path.join(folder, name);
  const read = (name) => (fs.existsSync(own(name)) ? fs.readFileSync(own(name), "utf8") : "");
  const started = () => JSON.parse(read("started") || "{}");
  fs.writeFileSync(own("script.json"), JSON.stringify({ "session/prompt": [say("Done."), END], ...script }));
  return {
    harness: acpHarness({ command: `'${process.execPath}' '${AGENT}' '${folder}'`, args }),
    started,
    heard: () => read("heard"),
    isBusy: () => isAlive(started().pid),
  };
}

export async function turnOf(harness, request = {}) {
  const events = [];
  const usual = { prompt: "Work.", cwd: scratch().cwd, role: "worker", access: "write" };
  const signal = new AbortController().signal;
  const outcome = await runTurn(harness, { ...usual, signal, ...request }, (event) => events.push(event));
  return { outcome, events };
}

/** One turn of the scripted agent, with every message that it was sent. */
export async function play(script, request = {}, args = []) {
  const agent = scripted(scratch().cwd, script, args);
  const turn = await turnOf(agent.harness, request);
  const heard = agent
    .heard()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { ...turn, ...agent, heard, methods: heard.flatMap(({ method }) => method ?? []) };
}
