import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { recordingsBeside } from "../../../test/support/played-cli.ts";
import { piHarness } from "../src/index.ts";

const { text } = recordingsBeside(import.meta.url);

const subject = recordedCli({
  harness: piHarness(),
  command: "pi",
  success: {
    stdout: text("edit"),
    reply: "Done: wrote hello.txt.",
    usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 0, costUsd: 0.001386 },
  },
  rejectedKey: { stdout: text("http-401"), exitCode: 0 },
  rateLimit: { stdout: text("http-429"), exitCode: 0 },
});

for (const { name, run } of conformanceChecks(subject)) test(name, run);
