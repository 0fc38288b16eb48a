import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TurnRequest } from "@twokey/harness-kit";
import { z } from "zod";

const Servers = z.record(z.string(), z.unknown()).catch({});
const Names = z.array(z.string()).catch([]);
const ProjectState = z.object({
  mcpServers: Servers,
  allowedTools: Names,
  disabledMcpServers: Names,
  disabledMcpjsonServers: Names,
});
const State = z.object({ mcpServers: Servers, projects: z.record(z.string(), z.unknown()).catch({}) });
const Settings = z.object({ permissions: z.object({ deny: Names }).catch({ deny: [] }) });

/** What the user's own session in the project would have. Claude Code ties much of it to the project's path. */
export interface ProjectSettings {
  allowed: string[];
  denied: string[];
  /** The servers that the user added for this project alone, which a checkout would not get. */
  servers: Record<string, unknown>;
}

export function projectSettings({ cwd, project = cwd, access, env }: TurnRequest): ProjectSettings {
  const configDir = env?.CLAUDE_CONFIG_DIR || process.env.CLAUDE_CONFIG_DIR;
  const root = rootOf(cwd);
  const denied = [
    path.join(configDir || path.join(os.homedir(), ".claude"), "settings.json"),
    path.join(project, ".claude/settings.local.json"),
  ].flatMap((file) => Settings.parse(readObject(file)).permissions.deny.flatMap((rule) => moved(rule, project, root)));
  if (access === "read") return { allowed: [], denied, servers: {} };

  const state = State.parse(readObject(path.join(configDir || os.homedir(), ".claude.json")));
  const own = ProjectState.parse(Object(state.projects[project]));
  const shared = [cwd, root].map((folder) => State.parse(readObject(path.join(folder, ".mcp.json"))).mcpServers);
  const off = [...own.disabledMcpServers, ...own.disabledMcpjsonServers];
  const on = Object.keys(Object.assign({}, state.mcpServers, own.mcpServers, ...shared)).filter(
    (name) => !off.includes(name),
  );
  const servers = Object.entries(own.mcpServers).filter(([name]) => root !== project && on.includes(name));
  return {
    allowed: [...own.allowedTools, ...on.map(ruleFor)],
    denied: [...denied, ...off.map(ruleFor)],
    servers: Object.fromEntries(servers),
  };
}

/** A rule that names a file of the project by its whole path, for the same file in the checkout. */
function moved(rule: string, project: string, checkout: string): string[] {
  const spelling = [`(/${project}/`, `(~/${path.relative(os.homedir(), project)}/`].find((start) =>
    rule.includes(start),
  );
  return spelling && checkout !== project ? [rule.split(spelling).join(`(/${checkout}/`)] : [];
}

function ruleFor(server: string): string {
  return `mcp__${server.replace(/[^\w-]/g, "_")}`;
}

function rootOf(cwd: string, folder = cwd): string {
  if (fs.existsSync(path.join(folder, ".git"))) return folder;
  return path.dirname(folder) === folder ? cwd : rootOf(cwd, path.dirname(folder));
}

function readObject(file: string): unknown {
  try {
    return { ...JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) };
  } catch {
    // Claude Code itself reports a file that cannot be read.
    return {};
  }
}
