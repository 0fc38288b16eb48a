import { type TurnRequest, withoutFlags } from "@twokey/harness-kit";

/** Gemini CLI refuses to start with two of these. */
const MODE_FLAGS = { "--approval-mode": 1, "--yolo": 0, "-y": 0 } as const;
// It is the policy that keeps a reviewer from writing. These only keep it from starting what it cannot use.
const REVIEWER = ["--approval-mode", "default", "--extensions", "none", "--allowed-mcp-server-names", "none"];

export function geminiArgs({ access, model, session }: TurnRequest, extra: readonly string[]): string[] {
  const modeless = withoutFlags(extra, MODE_FLAGS);
  const worker = modeless.length < extra.length ? extra : ["--approval-mode", "yolo", ...extra];
  return [
    ...["--output-format", "stream-json", "--skip-trust"],
    ...(model ? ["--model", model] : []),
    ...(session ? ["--resume", session.id] : []),
    ...(access === "read" ? [...REVIEWER, ...modeless] : worker),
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
