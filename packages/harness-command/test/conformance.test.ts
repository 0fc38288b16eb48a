import { conformanceChecks, recordedCli } from "@twokey/harness-kit";
import { test } from "vitest";
import { commandHarness } from "../src/index.ts";

const { stage, without } = recordedCli({
  harness: commandHarness("my-agent --quiet"),
  command: "my-agent",
  success: { stdout: "Done.\n", reply: "Done." },
});

// Whatever a command prints is its reply, so none of it can be garbled or broken off.
const checks = conformanceChecks({ stage, without: [...without, "garble", "break-off", "noise"] });
for (const { name, run } of checks) test(name, run);
