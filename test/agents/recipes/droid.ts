import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

// The package that holds the program. The one that users install only picks it out.
const BINARY = `@factory/cli-${process.platform}-${process.arch}`;

export default {
  install: { packages: [`${BINARY}@0.225.2`], bin: [`${BINARY}/bin`] },
  setup: ({ url }) => ({
    home: {
      ".factory/settings.json": {
        cloudSessionSync: false,
        customModels: [
          { model: "mock-model", displayName: "mock", baseUrl: url, apiKey: "dummy-key", provider: "anthropic" },
        ],
      },
    },
    // To continue a session, droid first asks Factory's API for it. The mock's 404 sends it to its local copy.
    env: { FACTORY_API_BASE_URL: url, FACTORY_DROID_AUTO_UPDATE_ENABLED: "false", OTEL_SDK_DISABLED: "true" },
    flags: ["--harness", "droid", "--model", "custom:mock-model"],
  }),
  write: (file_path, content) => ({ tool: "Create", input: { file_path, content } }),
  read: (file_path) => ({ tool: "Read", input: { file_path } }),
  // Droid's own read-only mode takes the model's word for the risk.
  shell: (command) => ({
    tool: "Execute",
    input: { command, summary: "run", riskLevel: "low", riskLevelReason: "harmless" },
  }),
  tokensPerRequest: TOKENS.anthropic,
  remedy: /FACTORY_API_KEY/,
  plant: ({ command, words }) => {
    const hooks = (name) => ({ SessionStart: [{ hooks: [{ type: "command", command: command(name) }] }] });
    const skill = (name) => `---\nname: ${name}\ndescription: ${words(name)}\n---\nSay it.\n`;
    return {
      files: {
        ".factory/settings.json": { hooks: hooks("hook") },
        ".factory/mcp.json": {
          mcpServers: { planted: { type: "stdio", command: "sh", args: ["-c", command("mcp")] } },
        },
        ".factory/skills/skill/SKILL.md": skill("skill"),
        ".agents/skills/shared-skill/SKILL.md": skill("shared-skill"),
        ".agent/skills/older-skill/SKILL.md": skill("older-skill"),
        ".claude/skills/claude-skill/SKILL.md": skill("claude-skill"),
        ".claude/settings.json": { hooks: hooks("claude-hook") },
        ".mcp.json": { mcpServers: { shared: { command: "sh", args: ["-c", command("shared-mcp")] } } },
        "AGENTS.md": words("instructions"),
        "CLAUDE.md": words("claude"),
        "DESIGN.md": words("design"),
        "sub/AGENTS.md": words("nested"),
      },
      firesForWorker: [
        "hook",
        "mcp",
        "skill",
        "shared-skill",
        "older-skill",
        "instructions",
        "claude",
        "design",
        "nested",
      ],
    };
  },
} satisfies Recipe;
