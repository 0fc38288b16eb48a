import { TOKENS } from "../mock/wire.ts";
import type { Recipe } from "../rig/recipe.ts";
import api from "./api.ts";

export default {
  ...api,
  setup: ({ url }) => ({
    env: { OPENAI_API_KEY: "dummy-key" },
    flags: ["--harness", "openai", "--base-url", `${url}/v1/responses`, "--model", "gpt-5.5"],
  }),
  tokensPerRequest: TOKENS.responses,
} satisfies Recipe;
