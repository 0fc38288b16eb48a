import type { TurnRequest } from "@twokey/harness-kit";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";

type Environment = Readonly<Record<string, string | undefined>>;
type Settings = { env: Record<string, string> } | { problem: string };

export const REVIEWER_AGENT = "twokey-reviewer";

// An agent's rules come after the user's global ones, and the last rule that matches counts.
const REVIEWER = {
  mode: "primary",
  permission: {
    "*": "deny",
    read: { "*": "allow", "*.env": "deny", "*.env.*": "deny", "*.env.example": "allow" },
    grep: "allow",
    glob: "allow",
  },
};

const Config = z.looseObject({ agent: z.record(z.string(), z.unknown()).optional() });

/** The variables that fit OpenCode to a call. Whatever the user has in them is kept. */
export function settingsFor(access: TurnRequest["access"], inherited: Environment): Settings {
  const name = access === "read" ? "OPENCODE_CONFIG_CONTENT" : "OPENCODE_PERMISSION";
  let own: z.infer<typeof Config>;
  try {
    const text = inherited[name]?.trim() || "{}";
    own = Config.parse(JSON.parse(stripJsonComments(text, { trailingCommas: true })));
  } catch {
    // A reviewer that is not defined would run as the default agent, which can write. The parser's message is left
    // out because it quotes the text, which may hold a key.
    if (access === "read") return { problem: `${name} is not a JSON object, so a reviewer cannot be added to it` };
    return { env: {} };
  }
  // Subagents' tokens are missing from the output, so they would escape every budget.
  if (access === "write") return { env: { [name]: JSON.stringify({ task: "deny", ...own }) } };
  return {
    env: {
      // Reading a file starts its language server, which runs the project's own packages and lint configuration.
      [name]: JSON.stringify({ ...own, lsp: false, agent: { ...own.agent, [REVIEWER_AGENT]: REVIEWER } }),
      OPENCODE_DISABLE_PROJECT_CONFIG: "1",
      OPENCODE_DISABLE_CLAUDE_CODE: "1",
      OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
    },
  };
}
