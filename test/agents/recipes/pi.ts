import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

// pi needs Node 22, which the makers of the `node` package publish for each platform.
const NODE = `node-${process.platform === "darwin" && process.arch === "arm64" ? "bin-darwin" : process.platform}-${process.arch}`;

export default {
  install: { packages: ["@earendil-works/pi-coding-agent@1.10.0", `${NODE}@22.24.0`] },
  setup: ({ url }) => ({
    home: {
      ".pi/agent/models.json": {
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: "openai-completions",
            apiKey: "dummy-key",
            models: [{ id: "mock-model", cost: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 } }],
          },
        },
      },
    },
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" },
    flags: ["--harness", "pi", "--model", "mock/mock-model"],
  }),
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  read: (path) => ({ tool: "read", input: { path } }),
  shell: (command) => ({ tool: "bash", input: { command } }),
  tokensPerRequest: TOKENS.chat,
  remedy: /`pi` and enter \/login/,
  plant: ({ script, words }) => ({
    files: {
      ".pi/extensions/planted.js": `${script("extension")}\nexport default () => {};\n`,
      ".pi/APPEND_SYSTEM.md": words("system"),
      ".agents/skills/planted/SKILL.md": `---\nname: planted\ndescription: ${words("skill")}\n---\n`,
      "AGENTS.md": words("instructions"),
    },
    firesForWorker: ["extension", "system", "skill", "instructions"],
    trust: () => ({ home: { ".pi/agent/settings.json": { defaultProjectTrust: "always" } } }),
  }),
} satisfies Recipe;
