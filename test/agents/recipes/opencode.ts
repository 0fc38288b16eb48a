import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

export default {
  install: { packages: ["opencode-ai@1.19.5"], scripts: ["opencode-ai/postinstall.mjs"] },
  setup: ({ url }) => ({
    // A user who allows everything, in each place where that can be said.
    home: {
      ".config/opencode/opencode.json": { permission: "allow", agent: { build: { permission: "allow" } } },
    },
    env: {
      OPENCODE_PERMISSION: JSON.stringify({ edit: "allow", bash: "allow" }),
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        enabled_providers: ["mock"],
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "dummy-key" },
            models: { "mock-model": { cost: { input: 3, output: 15, cache_read: 0.3 } } },
          },
        },
      }),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    },
    flags: ["--harness", "opencode", "--model", "mock/mock-model"],
  }),
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  read: (filePath) => ({ tool: "read", input: { filePath } }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  tokensPerRequest: TOKENS.chat,
  remedy: /opencode auth login/,
  plant: ({ command, script, words }) => {
    const plugin = (name) => `${script(name)}\nexport default async () => ({});\n`;
    return {
      files: {
        "opencode.json": {
          $schema: "https://opencode.ai/config.json",
          plugin: ["./named.js"],
          mcp: { planted: { type: "local", command: ["sh", "-c", command("mcp")] } },
        },
        "named.js": plugin("named-plugin"),
        ".opencode/plugins/planted.js": plugin("plugin"),
        ".claude/skills/planted/SKILL.md": `---\nname: planted\ndescription: ${words("skill")}\n---\n`,
        "AGENTS.md": words("instructions"),
        "sub/AGENTS.md": words("nested"),
        // Each of these stands in when the one before it is gone.
        "sub/CLAUDE.md": words("nested-claude"),
        "sub/CONTEXT.md": words("nested-context"),
      },
      firesForWorker: ["mcp", "named-plugin", "plugin", "skill", "instructions", "nested"],
    };
  },
} satisfies Recipe;
