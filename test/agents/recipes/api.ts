import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";

export default {
  setup: ({ url }) => ({
    env: { OPENAI_API_KEY: "dummy-key" },
    flags: ["--harness", "api", "--base-url", `${url}/v1`, "--model", "mock-model"],
  }),
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  read: (path) => ({ tool: "read", input: { path } }),
  shell: (command) => ({ tool: "shell", input: { command } }),
  tokensPerRequest: TOKENS.chat,
  remedy: /OPENAI_API_KEY/,
  // Nothing is loaded for any role: a worker is only told to look for such a file.
  plant: ({ words }) => ({
    files: { "AGENTS.md": words("instructions"), "sub/AGENTS.md": words("nested") },
    firesForWorker: [],
  }),
} satisfies Recipe;
