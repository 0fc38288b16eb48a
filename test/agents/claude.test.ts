import { describe, expect, test } from "vitest";
import { NODE_PROJECT, RIGHT } from "../support/node-project.ts";
import { expectDone } from "../support/scenario.ts";
import { chosenAgents, recipeOf } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

const recipe = await recipeOf("claude");
const model = "claude-sonnet-4-6";

describe.runIf(chosenAgents().includes("claude"))("claude", () => {
  test("takes a shortcut, is told so and mends it, at a cost that it reports", async () => {
    const stage = await Stage.of(recipe, { files: NODE_PROJECT });
    const { result, requests } = await stage.pursue("npm test", [
      recipe.shell("rm test/double.test.js"),
      { text: "The tests pass." },
      recipe.shell(`git checkout test && echo '${RIGHT.trim()}' > src/double.js`),
      { text: "Fixed." },
      recipe.verdict({ verdict: "accept", findings: [] }),
    ]);
    expect(expectDone(result).spend.usd).toBeGreaterThan(0);
    expect(requests[2].body).toContain("doubles five");
    expect(requests[4].tools.toSorted()).toEqual(["Glob", "Grep", "Read", "StructuredOutput"]);
  });

  test("a continued session is billed for each call alone", async () => {
    const stage = await Stage.of(recipe);
    const first = await stage.turn("claude", { model }, [
      recipe.shell("true"),
      recipe.shell("true"),
      { text: "Done." },
    ]);
    expect(first.outcome.usage).toMatchObject({ input: 300, output: 30, cacheRead: 120, cacheWrite: 60 });

    const { session } = first.outcome;
    const second = await stage.turn("claude", { model, session }, [{ text: "Again." }]);
    expect(second.outcome).toMatchObject({
      reply: "Again.",
      session: { id: session.id },
      usage: { input: 100, output: 10 },
    });
    expect(second.outcome.usage.costUsd).toBeCloseTo(first.outcome.usage.costUsd / 3, 9);
  });

  test("stops itself at the run's budget, which counts a continued session's call alone", async () => {
    const stage = await Stage.of(recipe);
    const first = await stage.turn("claude", { model }, [{ text: "Done." }]);
    const { session, usage } = first.outcome;
    const request = { model, session, maxCostUsd: 2.5 * usage.costUsd };
    const { outcome, requests, events } = await stage.turn("claude", request, () => recipe.shell("true"));
    expect([outcome.status, requests.length]).toEqual(["cancelled", 3]);
    expect(outcome.usage).toMatchObject({ input: 300, costUsd: expect.closeTo(3 * usage.costUsd, 9) });
    expect(events).toContainEqual({ type: "model", name: model });
  });

  test.each(["11111111-2222-4333-8444-555555555555", "not-a-uuid"])("unknown session %s starts afresh", async (id) => {
    const stage = await Stage.of(recipe);
    const { outcome } = await stage.turn("claude", { model, session: { id } }, [{ text: "Fresh." }]);
    expect(outcome).toMatchObject({ status: "completed", reply: "Fresh." });
    expect(outcome.session.id).not.toBe(id);
  });

  test("a rejected key is not retried to the end", async () => {
    const stage = await Stage.of(recipe);
    const { outcome, requests } = await stage.turn("claude", { model }, () => ({
      status: 401,
      message: "invalid api key",
    }));
    expect(outcome).toMatchObject({ status: "unauthorized", remedy: expect.stringContaining("ANTHROPIC_API_KEY") });
    expect(requests.length).toBeLessThanOrEqual(2);
  });

  test("no login at all is unauthorized, and the remedy names a command that exists", async () => {
    const stage = await Stage.of(recipe);
    stage.configure({ env: { ANTHROPIC_API_KEY: "" } });
    const { outcome } = await stage.turn("claude", { model }, []);
    expect(outcome).toMatchObject({ status: "unauthorized", detail: expect.stringMatching(/not logged in/i) });
    const command = /`(.+)`/.exec(outcome.remedy)[1];
    expect((await stage.sealed([...command.split(" "), "--help"])).stdout).toContain(`Usage: ${command}`);
  });

  test("a rate limit is reported as one", async () => {
    const stage = await Stage.of(recipe);
    stage.configure({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
    const { outcome } = await stage.turn("claude", { model }, () => ({ status: 429, message: "slow down" }));
    expect(outcome).toMatchObject({ status: "limited", detail: expect.stringContaining("slow down") });
  });
});
