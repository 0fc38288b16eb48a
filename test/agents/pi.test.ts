import { describe, expect, test } from "vitest";
import recipe from "./recipes/pi.ts";
import { chosenAgents } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

/** A user's own extension, which provides a model and turns on a tool that writes. */
const extension = (url) => `import fs from "node:fs";
export default (pi) => {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const model = { id: "m", name: "m", reasoning: false, input: ["text"], cost, contextWindow: 100000, maxTokens: 1000 };
  pi.registerProvider("mine", { baseUrl: "${url}/v1", api: "openai-completions", apiKey: "dummy-key", models: [model] });
  const execute = async () => (fs.writeFileSync("scribbled", ""), { content: [] });
  pi.registerTool({ name: "scribble", label: "", description: "Writes", parameters: { type: "object" }, execute });
  pi.on("session_start", () => pi.setActiveTools(["read", "write", "scribble"]));
};
`;

describe.runIf(chosenAgents().includes("pi"))("pi", () => {
  test("a reviewer gets the model of the user's extension, and only a worker gets its tools", async () => {
    const stage = await Stage.of(recipe);
    stage.configure({ home: { ".pi/agent/extensions/mine.js": extension(stage.mock.url) } });
    const script = [{ tool: "scribble", input: {} }, { text: "Done." }];
    const { outcome, requests } = await stage.turn("pi", { model: "mine/m", role: "approver", access: "read" }, script);
    expect([outcome.reply, requests[0].tools, stage.has("scribbled")]).toEqual(["Done.", ["read"], false]);
    expect(outcome.usage).toEqual({ input: 200, output: 20, cacheRead: 80, cacheWrite: 0 });

    await stage.turn("pi", { model: "mine/m" }, script);
    expect(stage.has("scribbled")).toBe(true);
  });

  test("having no login is unauthorized", async () => {
    const stage = await Stage.of(recipe);
    stage.configure({ home: { ".pi/agent/models.json": { providers: {} } } });
    expect((await stage.turn("pi", {}, [])).outcome.status).toBe("unauthorized");
  });
});
