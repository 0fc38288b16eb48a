import type { Recipe } from "../rig/recipe.ts";
import gemini from "./gemini.ts";

export default {
  ...gemini,
  setup: (place) => ({
    // The user lets it edit without asking, which must not hold for a reviewer.
    home: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, defaultApprovalMode: "auto_edit" },
      },
    },
    env: gemini.setup(place).env,
    flags: ["--harness", "acp", "--agent-cmd", "gemini --acp --skip-trust", "--model", "gemini-2.5-pro"],
  }),
  remedy: /Log in with the agent itself.*Gemini/,
  plant(trap) {
    const planted = gemini.plant(trap);
    const settings = planted.files[".gemini/settings.json"];
    // Under ACP neither session hooks nor tool hooks run.
    const hooks = { BeforeModel: settings.hooks.SessionStart };
    return { ...planted, files: { ...planted.files, ".gemini/settings.json": { ...settings, hooks } } };
  },
} satisfies Recipe;
