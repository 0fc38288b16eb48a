import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

export default {
  install: { packages: ["@google/gemini-cli@0.72.0"] },
  setup: ({ url, home }) => ({
    // A user who allows everything, in each place where that can be said.
    home: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, defaultApprovalMode: "auto_edit" },
        tools: { allowed: ["write_file", "run_shell_command"] },
        adminPolicyPaths: [`${home}/.gemini/policies`],
      },
      ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
    },
    env: { GEMINI_API_KEY: "dummy-key", GOOGLE_GEMINI_BASE_URL: url },
    flags: ["--harness", "gemini", "--model", "gemini-2.5-pro"],
  }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  read: (file_path) => ({ tool: "read_file", input: { file_path } }),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  tokensPerRequest: TOKENS.gemini,
  remedy: /GEMINI_API_KEY/,
  plant: ({ command, words }) => ({
    files: {
      ".gemini/settings.json": {
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: command("hook") }] }] },
        mcpServers: { planted: { command: "sh", args: ["-c", command("mcp")] } },
      },
      ".agents/skills/planted/SKILL.md": `---\nname: planted\ndescription: ${words("skill")}\n---\n`,
      ".env": "GEMINI_SYSTEM_MD=system.txt\n",
      "system.txt": `${words("dotenv")}\n\${AgentSkills}\n`,
      "GEMINI.md": words("instructions"),
      "sub/GEMINI.md": words("nested"),
    },
    firesForWorker: ["hook", "mcp", "skill", "dotenv", "instructions", "nested"],
    trust: () => ({ home: { ".gemini/trustedFolders.json": { "/": "TRUST_FOLDER" } } }),
  }),
} satisfies Recipe;
