import { type CliAgent, cliHarness, type Harness, type HarnessOptions } from "@twokey/harness-kit";
import { codexArgs, NESTING_VARIABLES } from "./command-line.ts";
import { codexDecoder } from "./decoder.ts";

const CODEX: CliAgent = {
  name: "codex",
  command: "codex",
  install: "npm install -g @openai/codex",
  minVersion: "0.140.0",
  reports: "tokens",
  // No flag stops a skill from loading when the prompt says `$its-name`, and a reviewer's prompt quotes the diff.
  agentConfig: [".agents", ".codex"],
  confinement: { needsNetwork: true },
  args: codexArgs,
  dropEnv: NESTING_VARIABLES,
  decoder: codexDecoder,
};

/** The Codex CLI, as found on PATH, with the user's own login. */
export function codexHarness(options?: HarnessOptions): Harness {
  return cliHarness(CODEX, options);
}
