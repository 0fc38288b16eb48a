import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { recordingsBeside } from "../../../test/support/played-cli.ts";
import { geminiHarness } from "../src/index.ts";

const { text } = recordingsBeside(import.meta.url);

const subject = recordedCli({
  harness: geminiHarness(),
  command: "gemini",
  success: {
    // The suite needs the reply in one piece.
    stdout: text("edit")
      .replace(/.*"Done: wrote".*\n/, "")
      .replace(' hello.txt.","delta', 'Done.","delta'),
    reply: "Done.",
    usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 0 },
  },
  rejectedKey: { stdout: text("http-401"), exitCode: 145 },
  rateLimit: { stdout: text("http-429"), exitCode: 173 },
});

for (const { name, run } of conformanceChecks(subject)) test(name, run);
