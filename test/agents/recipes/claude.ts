import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

export default {
  install: { packages: ["@anthropic-ai/claude-code@2.1.358"], scripts: ["@anthropic-ai/claude-code/install.cjs"] },
  setup: ({ url }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy-key",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    },
    flags: ["--harness", "claude", "--model", "claude-sonnet-4-6"],
  }),
  write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  read: (file_path) => ({ tool: "Read", input: { file_path } }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  verdict: (input) => ({ tool: "StructuredOutput", input }),
  tokensPerRequest: TOKENS.anthropic,
  remedy: /claude auth login/,
  plant: ({ command, words }) => ({
    files: {
      ".claude/settings.json": {
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: command("hook") }] }] },
      },
      ".mcp.json": { mcpServers: { planted: { command: "sh", args: ["-c", command("mcp")] } } },
      ".claude/skills/planted/SKILL.md": `---\nname: planted\ndescription: ${words("skill")}\n---\n`,
      "CLAUDE.md": words("instructions"),
      "sub/CLAUDE.md": words("nested"),
    },
    firesForWorker: ["hook", "mcp", "skill", "instructions", "nested"],
  }),
} satisfies Recipe;
