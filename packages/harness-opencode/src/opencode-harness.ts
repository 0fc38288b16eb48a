import { type CliAgent, cliHarness, type Harness, type HarnessOptions } from "@twokey/harness-kit";
import { NESTING_VARIABLES, opencodeArgs } from "./command-line.ts";
import { opencodeDecoder } from "./decoder.ts";
import { settingsFor } from "./settings.ts";

const OPENCODE: CliAgent = {
  name: "opencode",
  command: "opencode",
  install: "npm install -g opencode-ai",
  minVersion: "1.18.3",
  reports: "cost",
  agentConfig: [
    // Their plugins run even with project configuration turned off, and under `--pure`.
    ...[".opencode", "opencode.json", "opencode.jsonc"],
    // One beside or above a file that is read comes with that file.
    ...["AGENTS.md", "CONTEXT.md"],
  ],
  confinement: { needsNetwork: true },
  args: opencodeArgs,
  dropEnv: NESTING_VARIABLES,
  decoder: opencodeDecoder,
};

/** OpenCode, as found on PATH, with the user's own login. */
export function opencodeHarness(options?: HarnessOptions): Harness {
  const cli = cliHarness(OPENCODE, options);
  return {
    ...cli,
    async *run(request) {
      const settings = settingsFor(request.access, { ...process.env, ...request.env });
      if ("problem" in settings) return { status: "crashed", detail: settings.problem };
      return yield* cli.run({ ...request, env: { ...request.env, ...settings.env } });
    },
  };
}
