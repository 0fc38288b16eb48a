import type { TurnRequest } from "@twokey/harness-kit";

const ACCESS: Record<TurnRequest["access"], string[]> = {
  write: ["--approval-mode", "yolo"],
  // It is the policy that keeps a reviewer from writing. These only keep it from starting what it cannot use.
  read: ["--approval-mode", "default", "--extensions", "none", "--allowed-mcp-server-names", "none"],
};

export function geminiArgs({ access, model, session }: TurnRequest, extra: readonly string[]): string[] {
  return [
    ...["--output-format", "stream-json", "--skip-trust"],
    ...(model ? ["--model", model] : []),
    ...ACCESS[access],
    ...(session ? ["--resume", session.id] : []),
    ...extra,
  ];
}

/** What Gemini CLI exports to its children. The user's own settings share the prefix: GEMINI_CLI_HOME. */
export const NESTING_VARIABLES = [
  "GEMINI_CLI",
  // With either of these it refuses a prompt on stdin.
  "GEMINI_CLI_IN_SHELL",
  "GEMINI_CLI_NESTED_SESSION",
  "GEMINI_CLI_NO_RELAUNCH",
  // Unlike `--skip-trust`, this runs the repository's hooks and MCP servers.
  "GEMINI_CLI_TRUST_WORKSPACE",
];
