import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { recordingsIn } from "../../../test/support/fake-cli.ts";
import { opencodeHarness } from "../src/index.ts";

const { recorded } = recordingsIn(import.meta.dirname);

const subject = recordedCli({
  harness: opencodeHarness(),
  command: "opencode",
  success: {
    stdout: recorded("edit"),
    reply: "Done: wrote hello.txt.",
    usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 0, costUsd: 0.001386 },
  },
  rejectedKey: { stdout: recorded("http-401"), exitCode: 1 },
  rateLimit: { stdout: recorded("http-429"), exitCode: 1 },
});

for (const { name, run } of conformanceChecks(subject)) test(name, run);
