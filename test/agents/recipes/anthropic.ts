import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";
import api from "./api.ts";

export default {
  ...api,
  setup: ({ url }) => ({
    env: { ANTHROPIC_API_KEY: "dummy-key" },
    flags: ["--harness", "anthropic", "--base-url", url, "--model", "claude-sonnet-4-6"],
  }),
  tokensPerRequest: TOKENS.anthropic,
  remedy: /ANTHROPIC_API_KEY/,
} satisfies Recipe;
