import { readFileSync } from "node:fs";
import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { claudeHarness } from "../src/index.ts";

const recorded = (name) => readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), "utf8");

const subject = recordedCli({
  harness: claudeHarness(),
  command: "claude",
  success: {
    stdout: recorded("edit"),
    reply: "Done: wrote hello.txt.",
    usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 60, costUsd: 0.001611 },
  },
  rejectedKey: { stdout: recorded("http-401"), exitCode: 1 },
  rateLimit: { stdout: recorded("http-429"), exitCode: 1 },
});

for (const { name, run } of conformanceChecks(subject)) test(name, run);
