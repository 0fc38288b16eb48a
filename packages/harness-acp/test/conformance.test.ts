import { conformanceChecks } from "@twokey/harness-kit";
import { test } from "vitest";
import { say, scripted } from "./script.ts";

const USAGE = { inputTokens: 140, outputTokens: 10, cachedReadTokens: 40, totalTokens: 150 };
const NOISE = { print: 'Update available!\n{"jsonrpc":\n[1]\n{}\n' };

function stepsOf({ act, text, noisy }) {
  const noise = noisy ? [NOISE, { update: { sessionUpdate: "from_a_later_version" } }] : [];
  return {
    reply: [...noise, say(text), ...noise, { result: { stopReason: "end_turn", usage: USAGE } }],
    hang: [],
    crash: [{ exit: 1 }],
    garble: [NOISE, { result: "nonsense" }],
    "break-off": [say("It is"), { exit: 0 }],
    limit: [{ error: { code: 429, message: "Slow down." } }],
    "reject-key": [{ error: { code: -32000, message: "Authentication required" } }],
  }[act];
}

const stage = (scene, folder) => ({
  ...scripted(folder, { "session/prompt": stepsOf(scene), lingers: scene.act === "hang" }),
  usage: { input: 100, output: 10, cacheRead: 40, cacheWrite: 0 },
});

for (const { name, run } of conformanceChecks({ stage })) test(name, run);
