import { beforeAll, describe, expect, test } from "vitest";
import { NODE_PROJECT, RIGHT } from "../support/node-project.ts";
import { expectDone } from "../support/scenario.ts";
import { chosenAgents } from "./rig/chosen.ts";
import { installed } from "./rig/install.ts";
import { Stage } from "./rig/stage.ts";

/** The agents whose adapters share these promises, each with a well-formed id that names no session. */
const AGENTS = {
  gemini: { model: "gemini-2.5-pro", lost: "11111111-2222-4333-8444-555555555555" },
  opencode: { model: "mock/mock-model", lost: "ses_d5457a496ffeDj1lP8esxKhUZJ", costUsd: 0.000462 },
  pi: { model: "mock/mock-model", lost: "11111111-2222-4333-8444-555555555555", costUsd: 0.000462 },
};
const IN_SUBFOLDER = Object.fromEntries(Object.entries(NODE_PROJECT).map(([file, text]) => [`app/${file}`, text]));

for (const name of chosenAgents().filter((chosen) => chosen in AGENTS)) {
  const { model, lost, costUsd } = AGENTS[name];
  const recipe = (await import(`./recipes/${name}.ts`)).default;

  describe(name, () => {
    beforeAll(() => void installed(recipe.install));

    test.each([
      ["a folder that is no repository", { files: NODE_PROJECT, git: false }, "."],
      ["a subfolder", { files: IN_SUBFOLDER }, "app"],
    ])("edits and runs the tests in %s", async (_, setting, folder) => {
      const stage = await Stage.of(recipe, setting);
      stage.cwd = stage.file(folder);
      const { result, requests } = await stage.pursue("npm test", [
        () => recipe.write(stage.inCheckout("right.js"), RIGHT),
        recipe.shell("mv right.js src/double.js && npm test"),
        { text: "Fixed." },
        { text: '{"verdict":"accept"}' },
      ]);
      expectDone(result);
      expect(requests[2].body).toContain("pass 2");
    });

    test("begins a lost session afresh, and is billed for each call alone", async () => {
      const stage = await Stage.of(recipe);
      const first = await stage.turn(name, { model, session: { id: lost } }, [recipe.shell("true"), { text: "One." }]);
      expect(first.outcome).toMatchObject({ reply: "One.", usage: { input: 200 } });
      expect(new Set(first.events.map(({ type }) => type))).toEqual(new Set(["message", "tool", "usage", "model"]));

      const { session } = first.outcome;
      const { outcome } = await stage.turn(name, { model, session }, [{ text: "Two." }]);
      const cost = costUsd && expect.closeTo(costUsd, 9);
      const usage = { input: 100, output: 10, cacheRead: 40, cacheWrite: 0, costUsd: cost };
      expect(outcome).toEqual({ status: "completed", reply: "Two.", session, usage });
    });

    test("works when an outer copy of it started twokey", async () => {
      const stage = await Stage.of(recipe);
      await stage.turn(name, { model }, [recipe.shell("env > exported"), { text: "Done." }]);
      const exported = [...stage.read("exported").matchAll(/^(\w+)=(.*)$/gm)].map(([, key, value]) => [key, value]);
      stage.configure({ env: Object.fromEntries(exported) });
      expect((await stage.turn(name, { model }, [{ text: "Inner." }])).outcome.reply).toBe("Inner.");
    });
  });
}
