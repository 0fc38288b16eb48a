import { describe, expect, test } from "vitest";
import { chosenAgents, recipeOf } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

const recipe = await recipeOf("droid");
const model = "custom:mock-model";
const DONE = { text: "Done." };
const TWO_REQUESTS = [{ text: "Looking.", ...recipe.shell("true") }, DONE];

describe.runIf(chosenAgents().includes("droid"))("droid", () => {
  test.each(["openai", "generic-chat-completion-api"])("tokens are counted once through %s", async (provider) => {
    const stage = await Stage.of(recipe);
    const custom = { model: "mock-model", baseUrl: `${stage.mock.url}/v1`, apiKey: "dummy-key", provider };
    stage.configure({ home: { ".factory/settings.json": { cloudSessionSync: false, customModels: [custom] } } });
    const { outcome } = await stage.turn("droid", { model }, TWO_REQUESTS);
    expect(outcome.usage).toEqual({ input: 200, output: 20, cacheRead: 80, cacheWrite: 0 });
  });

  test("a session that it has lost starts afresh, and is billed in full", async () => {
    const stage = await Stage.of(recipe);
    const { session } = (await stage.turn("droid", { model, prompt: "FIRST_PROMPT" }, [DONE])).outcome;
    stage.sh("rm -r ~/.factory/sessions");
    const { outcome, requests } = await stage.turn("droid", { model, session }, TWO_REQUESTS);
    expect(requests[0].body).not.toContain("FIRST_PROMPT");
    expect(outcome).toMatchObject({ status: "completed", usage: { input: 200, output: 20 } });
  });

  test("a session that cannot be continued without Factory's API starts afresh", async () => {
    const stage = await Stage.of(recipe);
    const { session } = (await stage.turn("droid", { model }, [DONE])).outcome;
    const closed = await Stage.of(recipe);
    stage.configure({ env: { FACTORY_API_BASE_URL: closed.mock.url } });
    closed.mock.close();
    const { outcome } = await stage.turn("droid", { model, session }, [DONE]);
    expect(outcome).toMatchObject({ status: "completed", usage: { input: 100 } });
    expect(outcome.session.id).not.toBe(session.id);
  });

  test("a command that the model calls high in risk ends the turn, unless the user allows it", async () => {
    const stage = await Stage.of(recipe);
    const { tool, input } = recipe.shell("touch made");
    const script = [{ tool, input: { ...input, riskLevel: "high" } }, DONE];
    const { outcome } = await stage.turn("droid", { model }, script);
    expect(outcome).toMatchObject({ status: "crashed", detail: expect.stringContaining("--auto high") });
    expect(stage.has("made")).toBe(false);
    await stage.turn("droid", { model }, script, { args: ["--auto=high"] });
    expect(stage.has("made")).toBe(true);
  });

  test("no login at all is unauthorized", async () => {
    const { outcome } = await (await Stage.of(recipe)).turn("droid", {}, []);
    expect(outcome).toMatchObject({ status: "unauthorized", detail: expect.stringContaining("log in") });
  });
});
