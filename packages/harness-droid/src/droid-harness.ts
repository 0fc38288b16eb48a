import { type CliAgent, cliHarness, type Harness, type HarnessOptions } from "@twokey/harness-kit";
import { AGENT_CONFIG, droidArgs } from "./command-line.ts";
import { droidDecoder } from "./decoder.ts";

const DROID: CliAgent = {
  name: "droid",
  command: "droid",
  install: "npm install -g @factory/cli",
  minVersion: "0.215.0",
  reports: "tokens",
  agentConfig: AGENT_CONFIG,
  confinement: { needsNetwork: true },
  args: droidArgs,
  dropEnv: ["BUN_PTY_LIB", "FACTORY_DISABLE_SETTINGS_PERSISTENCE"],
  decoder: droidDecoder,
};

/** Factory's Droid, as found on PATH, with the user's own login or custom models. */
export function droidHarness(options?: HarnessOptions): Harness {
  return cliHarness(DROID, options);
}
