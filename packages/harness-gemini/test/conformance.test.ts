import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { recordingsIn } from "../../../test/support/fake-cli.ts";
import { geminiHarness } from "../src/index.ts";

const { recorded } = recordingsIn(import.meta.dirname);

const subject = recordedCli({
  harness: geminiHarness(),
  command: "gemini",
  success: {
    // The suite needs the reply in one piece.
    stdout: recorded("edit")
      .replace(/.*"Done: wrote".*\n/, "")
      .replace(' hello.txt.","delta', 'Done.","delta'),
    reply: "Done.",
    usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 0 },
  },
  rejectedKey: { stdout: recorded("http-401"), exitCode: 145 },
  rateLimit: { stdout: recorded("http-429"), exitCode: 173 },
});

for (const { name, run } of conformanceChecks(subject)) test(name, run);
