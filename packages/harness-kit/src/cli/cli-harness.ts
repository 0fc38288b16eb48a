import os from "node:os";
import { excerptText, findProgram, runProcess } from "@twokey/process";
import type { Harness, HarnessOptions } from "../harness.ts";
import type { Codec } from "./codec.ts";
import { runCli } from "./run-cli.ts";

/** All that is particular to one agent CLI. */
export interface CliAgent extends Codec, Pick<Harness, "reports" | "agentConfig" | "confinement"> {
  /** The command that installs or upgrades it. */
  install: string;
  /** The oldest version that has every flag in `args`, as three numbers. */
  minVersion?: string;
}

const VERSION_TIMEOUT_MS = 30_000;
const VERSION = /(?<![\d.])\d+\.\d+\.\d+/;
const BARE_VERSION = /^v?\d+\.\d+\.\d+/;
const DEVELOPMENT_BUILD = /(?<![\d.])0\.0\.0-/;

/** A harness for an agent CLI, as found on PATH. */
export function cliHarness(agent: CliAgent, { args = [] }: HarnessOptions = {}): Harness {
  const { name, reports, agentConfig } = agent;
  return {
    name,
    reports,
    agentConfig,
    confinement: { ...agent.confinement },
    diagnose: ({ cwd }) => diagnose(agent, cwd),
    run: (request) => runCli(agent, request, args),
  };
}

async function diagnose({ command, install, minVersion }: CliAgent, cwd: string): Promise<string | undefined> {
  const program = findProgram(command, { cwd, path: process.env.PATH });
  if (!program) return `${command} is not on PATH: install it with \`${install}\``;
  if (minVersion === undefined) return undefined;
  const version = versionIn(await askVersion(program), command);
  // A version that cannot be read, such as a wrapper's or a development build's, is given the benefit of the doubt.
  if (!version || version.localeCompare(minVersion, "en", { numeric: true }) >= 0) return undefined;
  return `${command} ${version} is too old, as twokey needs ${minVersion} or later: upgrade it with \`${install}\``;
}

async function askVersion(command: string): Promise<string> {
  // Away from the project, so that none of its agent configuration loads.
  const { end, stdout, stderr } = await runProcess({
    command,
    args: ["--version"],
    cwd: os.tmpdir(),
    env: process.env,
    timeoutMs: VERSION_TIMEOUT_MS,
  });
  return end.kind === "exited" && end.code === 0 ? `${excerptText(stdout)}\n${excerptText(stderr)}` : "";
}

/** A wrapper may print other versions first, so a line that starts with the number or the CLI's name is preferred. */
function versionIn(output: string, command: string): string | undefined {
  const lines = output.split("\n").filter((line) => VERSION.test(line));
  const line = lines.find((one) => BARE_VERSION.test(one) || one.toLowerCase().startsWith(command)) ?? lines[0] ?? "";
  return DEVELOPMENT_BUILD.test(line) ? undefined : VERSION.exec(line)?.[0];
}
