import type { TurnRequest } from "@twokey/harness-kit";

const HEADLESS = ["-p", "--output-format", "stream-json", "--verbose"];
const LEAST_BUDGET_USD = 0.000001;

const ACCESS: Record<TurnRequest["access"], string[]> = {
  // What a person would say yes to. Their own deny and ask rules still win, and this works as root.
  write: ["--permission-mode", "acceptEdits", "--allowedTools", "Bash", "Read", "WebSearch", "WebFetch"],
  // A plain `-p` runs the repository's hooks and MCP servers and reads its CLAUDE.md, all of which a worker can write.
  // The user's settings may hold the login, and --safe-mode keeps their hooks and plugins off.
  read: [
    ...["--safe-mode", "--setting-sources", "user", "--strict-mcp-config"],
    ...["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob"],
  ],
};

export function claudeArgs(request: TurnRequest, extra: readonly string[]): string[] {
  const { access, model, session, replySchema, maxCostUsd, writable = [] } = request;
  return [
    ...HEADLESS,
    ...(model ? ["--model", model] : []),
    ...(access === "write" ? writable.flatMap((folder) => ["--add-dir", folder]) : []),
    ...ACCESS[access],
    ...(session ? ["--resume", session.id] : []),
    ...(replySchema ? ["--json-schema", withoutDialect(replySchema)] : []),
    // It counts this call alone, also in a continued session. The CLI refuses 0, so that stops after one request.
    ...(maxCostUsd === undefined ? [] : ["--max-budget-usd", String(Math.max(maxCostUsd, LEAST_BUDGET_USD))]),
    ...extra,
  ];
}

/** The CLI refuses to start when a schema names draft 2020-12, as zod's do. */
function withoutDialect(schema: object): string {
  return JSON.stringify({ ...schema, $schema: undefined });
}

/**
 * What Claude Code exports to its children to tie them to its session. They are listed by name because the user's
 * own settings and credentials share their prefix: CLAUDE_CODE_USE_BEDROCK, CLAUDE_CODE_OAUTH_TOKEN.
 */
export const NESTING_VARIABLES = [
  "AI_AGENT",
  "CLAUDECODE",
  "CLAUDE_CODE_CHILD_NOTES_DIR",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_ENTRYPOINT",
  "CLAUDE_CODE_EXECPATH",
  "CLAUDE_CODE_MESSAGING_SOCKET",
  "CLAUDE_CODE_MESSAGING_TOKEN",
  "CLAUDE_CODE_PERSONS_COREDUMP_FILTER",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SSE_PORT",
  "CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS",
  "CLAUDE_EFFORT",
  "CLAUDE_PID",
];
