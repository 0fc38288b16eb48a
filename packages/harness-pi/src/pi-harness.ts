import { type CliAgent, cliHarness, type Harness, type HarnessOptions } from "@twokey/harness-kit";
import { NESTING_VARIABLES, piArgs } from "./command-line.ts";
import { piDecoder } from "./decoder.ts";

const PI: CliAgent = {
  name: "pi",
  command: "pi",
  install: "npm install -g @earendil-works/pi-coding-agent",
  minVersion: "0.74.2",
  reports: "cost",
  agentConfig: [
    // `--no-approve` would shut out most of this folder, but the last release for Node 20 refuses that flag.
    ".pi",
    // Older standalone builds load these, as any Bun program does.
    ...[".env", ".env.local", ".env.development", "bunfig.toml"],
  ],
  confinement: { needsNetwork: true },
  args: piArgs,
  dropEnv: NESTING_VARIABLES,
  decoder: piDecoder,
};

/** pi, as found on PATH, with the user's own login. */
export function piHarness(options?: HarnessOptions): Harness {
  return cliHarness(PI, options);
}
