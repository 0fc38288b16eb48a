import type { TurnRequest } from "@twokey/harness-kit";

const ACCESS: Record<TurnRequest["access"], string[]> = {
  write: [],
  // The user's own extensions stay on, since one may provide the model. The list keeps their tools out, and it
  // covers MCP tools only once it names one.
  read: ["--tools", "read,grep,find,ls,mcp__none", "--no-context-files", "--no-skills", "--no-prompt-templates"],
};

export function piArgs({ access, model, session }: TurnRequest, extra: readonly string[]): string[] {
  return [
    ...["-p", "--mode", "json"],
    ...(model ? ["--model", model] : []),
    ...(session ? ["--session", session.id] : []),
    // The last `--tools` counts, so the user's comes before a reviewer's.
    ...extra,
    ...ACCESS[access],
  ];
}

/** What pi exports to its children. The user's own settings share the prefix: PI_CODING_AGENT_DIR, PI_OFFLINE. */
export const NESTING_VARIABLES = [
  "AI_AGENT",
  "PI_CODING_AGENT",
  "PI_MODEL",
  "PI_PROVIDER",
  "PI_REASONING_LEVEL",
  "PI_SESSION_FILE",
  "PI_SESSION_ID",
];
