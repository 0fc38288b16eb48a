import { describe, expect, test } from "vitest";
import recipe from "./recipes/gemini.ts";
import { chosenAgents } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

const model = "gemini-2.5-pro";
const REVIEW = { model, role: "approver", access: "read" };

describe.runIf(chosenAgents().includes("gemini"))("gemini", () => {
  test("a reviewer cannot reach the write tools by way of plan mode", async () => {
    const stage = await Stage.of(recipe);
    const { outcome, requests } = await stage.turn("gemini", REVIEW, [
      { tool: "enter_plan_mode", input: { reason: "to plan" } },
      recipe.write("plan.md", "a plan\n"),
      { tool: "exit_plan_mode", input: { plan_filename: "plan.md" } },
      recipe.write(stage.file("written"), "written\n"),
      { text: "Done." },
    ]);
    expect([outcome.status, stage.has("written")]).toEqual(["completed", false]);
    expect(requests.at(-1).tools.toSorted()).toEqual(["glob", "grep_search", "list_directory", "read_file"]);
  });

  test("a word after an at sign is not taken for a file", async () => {
    const stage = await Stage.of(recipe, { files: { "src/params.js": "ATTACHED\n" } });
    const { requests } = await stage.turn("gemini", { ...REVIEW, prompt: "+ * @param x" }, [{ text: "Done." }]);
    expect(requests[0].body).toContain("@param x");
    expect(requests[0].body).not.toContain("ATTACHED");
  });

  test.each(["gemini-api-key", "oauth-personal"])("having no login for %s is unauthorized", async (selectedType) => {
    const stage = await Stage.of(recipe);
    const settings = JSON.parse(stage.read(`${stage.home}/.gemini/settings.json`));
    const home = { ".gemini/settings.json": { ...settings, security: { auth: { selectedType } } } };
    stage.configure({ home, env: { GEMINI_API_KEY: undefined } });
    expect((await stage.turn("gemini", { model }, [])).outcome.status).toBe("unauthorized");
  });
});
