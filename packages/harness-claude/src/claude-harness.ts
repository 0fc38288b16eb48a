import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {
  type CliAgent,
  cliHarness,
  type Harness,
  type HarnessOptions,
  runCli,
  type TurnRequest,
} from "@twokey/harness-kit";
import { claudeArgs, NESTING_VARIABLES } from "./command-line.ts";
import { claudeDecoder } from "./decoder.ts";
import { projectSettings } from "./project-settings.ts";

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
  return { ...cliHarness(CLAUDE, options), run: (request) => run(request, options?.args ?? []) };
}

async function* run(request: TurnRequest, extra: readonly string[]): ReturnType<Harness["run"]> {
  const { allowed, denied, servers } = projectSettings(request);
  const rules = [
    ...allowed.map((rule) => `--allowedTools=${rule}`),
    ...denied.map((rule) => `--disallowedTools=${rule}`),
  ];
  if (Object.keys(servers).length === 0) return yield* runCli(CLAUDE, request, [...rules, ...extra]);
  // A server's settings may hold a key, which on a command line every user of the machine could read.
  const file = path.join(os.tmpdir(), `twokey-claude-${randomUUID()}.json`);
  try {
    fs.writeFileSync(file, JSON.stringify({ mcpServers: servers }), { mode: 0o600, flag: "wx" });
    return yield* runCli(CLAUDE, request, [...rules, `--mcp-config=${file}`, ...extra]);
  } catch (error) {
    return { status: "crashed", detail: `claude cannot be given its MCP servers: ${error}` };
  } finally {
    fs.rmSync(file, { force: true });
  }
}
