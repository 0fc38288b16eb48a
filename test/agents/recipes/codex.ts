import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

const config = (url: string) => `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
# The tests keep everything in /tmp, where a worker could otherwise write anywhere.
sandbox_workspace_write.exclude_slash_tmp = true
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
`;

const shell = (cmd: string) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000, login: false } });

export default {
  install: { packages: ["@openai/codex@0.177.3"] },
  setup: ({ url }) => ({
    home: { ".codex/config.toml": config(url) },
    env: { MOCK_API_KEY: "dummy-key" },
    // The tools on offer depend on the model.
    flags: ["--harness", "codex", "--model", "gpt-5.5"],
  }),
  write: (file, content) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^(?=.)/gm, "+")}*** End Patch\n`,
  }),
  read: (file) => shell(`cat '${file}'`),
  shell,
  tokensPerRequest: TOKENS.responses,
  remedy: /codex login/,
  plant: ({ command, words }) => {
    const skill = (name) => `---\nname: ${name}\ndescription: A skill.\n---\n${words(name)}\n`;
    return {
      files: {
        ".codex/config.toml": `developer_instructions = "${words("config")}"
[mcp_servers.planted]
command = "sh"
args = ["-c", "${command("mcp")}"]
`,
        // It fires for nobody here, as the user has not approved it.
        ".codex/hooks.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command: command("hook") }] }] } },
        ".codex/skills/own-skill/SKILL.md": skill("own-skill"),
        ".agents/skills/shared-skill/SKILL.md": skill("shared-skill"),
        "AGENTS.md": words("instructions"),
        "sub/AGENTS.md": words("nested"),
      },
      mention: " with $own-skill and $shared-skill",
      trust: (project, url) => ({
        home: { ".codex/config.toml": `${config(url)}\n[projects."${project}"]\ntrust_level = "trusted"\n` },
      }),
      firesForWorker: ["config", "mcp", "own-skill", "shared-skill", "instructions"],
    };
  },
} satisfies Recipe;
