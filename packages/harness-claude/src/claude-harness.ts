import { type CliAgent, cliHarness, type Harness, type HarnessOptions } from "@twokey/harness-kit";
import { claudeArgs, NESTING_VARIABLES } from "./command-line.ts";
import { claudeDecoder } from "./decoder.ts";

const CLAUDE: CliAgent = {
  name: "claude",
  command: "claude",
  install: "npm install -g @anthropic-ai/claude-code",
  minVersion: "2.1.169",
  reports: "cost",
  confinement: { needsNetwork: true },
  args: claudeArgs,
  dropEnv: NESTING_VARIABLES,
  decoder: claudeDecoder,
};

/** Claude Code, as found on PATH, with the user's own login. */
export function claudeHarness(options?: HarnessOptions): Harness {
  return cliHarness(CLAUDE, options);
}
