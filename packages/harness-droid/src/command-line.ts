import { type TurnRequest, withoutFlags } from "@twokey/harness-kit";

/** Droid refuses two kinds of autonomy at once, so the user's replaces ours for a worker. */
const AUTONOMY_FLAGS = { "--auto": 1, "--skip-permissions-unsafe": 0 } as const;
const TOOL_FLAGS = { "--add-tools": 1, "--only-tools": 1, "--mission": 0 } as const;

export function droidArgs({ access, model, session }: TurnRequest, extra: readonly string[]): string[] {
  return [
    ...["exec", "--output-format", "stream-json"],
    ...(model ? ["--model", model] : []),
    ...(session ? ["--session-id", session.id] : []),
    ...(access === "write" ? workerFlags(extra) : reviewerFlags(extra)),
  ];
}

function workerFlags(extra: readonly string[]): readonly string[] {
  return withoutFlags(extra, AUTONOMY_FLAGS).length < extra.length ? extra : ["--auto", "medium", ...extra];
}

function reviewerFlags(extra: readonly string[]): string[] {
  // Droid's own read-only mode keeps the shell, and runs whatever the model calls low in risk.
  return ["--only-tools", "Read,LS,Grep,Glob", ...withoutFlags(extra, { ...AUTONOMY_FLAGS, ...TOOL_FLAGS })];
}

/** Droid has no flag against a repository's hooks, MCP servers, skills or instructions. */
export const AGENT_CONFIG = [
  ...[".factory", ".agents", ".agent"],
  ...["AGENTS.md", "Agents.md", "agents.md", "CLAUDE.md", "Claude.md", "DESIGN.md", "Design.md", "design.md"],
];
