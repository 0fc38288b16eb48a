import { type Codec, findProgram, type Harness, runCli } from "@twokey/harness-kit";
import { claudeArgs, NESTING_VARIABLES } from "./command-line.ts";
import { claudeDecoder } from "./decoder.ts";

const codec: Codec = {
  name: "claude",
  command: "claude",
  args: claudeArgs,
  dropEnv: NESTING_VARIABLES,
  decoder: claudeDecoder,
};

const NOT_INSTALLED = "claude is not on PATH: install it with `npm install -g @anthropic-ai/claude-code`";

/** Claude Code, as found on PATH, with the user's own login. */
export function claudeHarness(): Harness {
  return {
    name: "claude",
    diagnose: async (cwd) => (findProgram(codec.command, { cwd, path: process.env.PATH }) ? undefined : NOT_INSTALLED),
    run(request) {
      // Continuing the session of the Claude Code that started us would write into the user's own conversation.
      const isOuter = request.session === process.env.CLAUDE_CODE_SESSION_ID;
      return runCli(codec, isOuter ? { ...request, session: undefined } : request);
    },
  };
}
