import { type CliAgent, cliHarness, type Harness, type HarnessOptions, runCli } from "@twokey/harness-kit";
import { geminiArgs, NESTING_VARIABLES } from "./command-line.ts";
import { geminiDecoder } from "./decoder.ts";
import { withoutMentions } from "./mentions.ts";
import { underReadOnlyPolicy } from "./policy.ts";

const GEMINI: CliAgent = {
  name: "gemini",
  command: "gemini",
  install: "npm install -g @google/gemini-cli",
  // With 0.40.0, a worker whose user has an allow-all policy cannot write through a shell redirection.
  minVersion: "0.47.0",
  reports: "tokens",
  // It does not run in a folder that it distrusts, and in any other it loads these. A `.env` can move its endpoint.
  agentConfig: [".gemini", ".agents", ".env", ".geminiignore", "GEMINI.md"],
  confinement: { needsNetwork: true },
  args: geminiArgs,
  // Without a login it would otherwise offer to open a browser, and take the prompt for the answer.
  env: () => ({ NO_BROWSER: "true" }),
  dropEnv: NESTING_VARIABLES,
  decoder: geminiDecoder,
};

/** Gemini CLI, as found on PATH, with the user's own login. */
export function geminiHarness(options: HarnessOptions = {}): Harness {
  return {
    ...cliHarness(GEMINI, options),
    run(request) {
      const literal = { ...request, prompt: withoutMentions(request.prompt) };
      const run = (flags: readonly string[]) => runCli(GEMINI, literal, [...flags, ...(options.args ?? [])]);
      return request.access === "read" ? underReadOnlyPolicy(run) : run([]);
    },
  };
}
