import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NODE_PROJECT, RIGHT } from "../support/node-project.ts";
import { expectDone } from "../support/scenario.ts";
import { chosenAgents, recipeOf } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

const recipe = await recipeOf("codex");
const model = "gpt-5.5";
const REVIEW = { model, role: "approver", access: "read" };
const DONE = { text: "Done." };

describe.runIf(chosenAgents().includes("codex"))("codex", () => {
  test("a worker in a subfolder can do what tests do, and cannot write elsewhere", async () => {
    const stage = await Stage.of(recipe, { files: { "app/a.txt": "" } });
    stage.cwd = stage.file("app");
    mkdirSync(`${stage.home}/.cache`);
    const listen = `node -e 'net.createServer().listen(0, "127.0.0.1", () => process.exit())' && touch listened`;
    await stage.turn("codex", { model }, [recipe.shell(`${listen}; touch ../built ~/.cache/cached ~/elsewhere`), DONE]);
    const files = ["app/listened", "built", "../home/.cache/cached", "../home/elsewhere"];
    expect(files.filter((file) => stage.has(file))).toEqual(files.slice(0, 3));
  });

  test.each([
    "--sandbox=danger-full-access",
    "--dangerously-bypass-approvals-and-sandbox",
    '--config=sandbox_mode="danger-full-access"',
  ])("%s does not let a reviewer write", async (flag) => {
    const stage = await Stage.of(recipe);
    const { outcome } = await stage.turn("codex", REVIEW, [recipe.shell("touch made"), DONE], { args: [flag] });
    expect([outcome.status, stage.has("made")]).toEqual(["completed", false]);
  });

  test("the user can lift a worker's sandbox", async () => {
    const stage = await Stage.of(recipe);
    await stage.turn("codex", { model }, [recipe.shell("touch ~/made"), DONE], {
      args: ["--sandbox=danger-full-access"],
    });
    expect(stage.has("../home/made")).toBe(true);
  });

  test("a hook that is allowed to run does for a worker, and not for a reviewer in a trusted project", async () => {
    const stage = await Stage.of(recipe);
    const { files, trust } = recipe.plant({
      command: (name) => `touch ${stage.desk}/${name}`,
      words: String,
      script: String,
    });
    stage.writeAll(files);
    stage.configure(trust(stage.root, stage.mock.url));
    const fired = () => ["hook", "mcp"].filter((name) => stage.has(`../desk/${name}`));
    const options = { args: ["--dangerously-bypass-hook-trust"] };
    expect((await stage.turn("codex", REVIEW, [DONE], options)).outcome.status).toBe("completed");
    expect(fired()).toEqual([]);
    await stage.turn("codex", { model }, [DONE], options);
    expect(fired()).toEqual(["hook", "mcp"]);
  });

  test("a usage limit says when it ends, and what the turn had used is billed with the next", async () => {
    const stage = await Stage.of(recipe);
    const resetsAt = (Math.floor(Date.now() / 60_000) + 120) * 60_000;
    const error = { type: "usage_limit_reached", plan_type: "plus", resets_at: resetsAt / 1000 };
    const first = await stage.turn("codex", { model }, [
      recipe.shell("true"),
      { status: 429, message: "", body: { error } },
    ]);
    expect(first.outcome).toMatchObject({ status: "limited", resetsAt });
    expect(first.outcome.usage).toBeUndefined();

    const second = await stage.turn("codex", { model, session: first.outcome.session }, [DONE]);
    expect(second.outcome.usage).toEqual({ input: 200, output: 20, cacheRead: 80, cacheWrite: 0 });
  });

  test("an outage that ends costs no iteration", async () => {
    const stage = await Stage.of(recipe, { files: NODE_PROJECT });
    stage.sh("printf 'request_max_retries = 0\\nstream_max_retries = 0\\n' >> ~/.codex/config.toml");
    const down = { status: 503, message: "service unavailable" };
    const fix = recipe.shell(`echo '${RIGHT.trim()}' > src/double.js`);
    const script = [down, down, fix, { text: "Fixed." }, down, { text: '{"verdict":"accept"}' }];
    const { result, stderr } = await stage.pursue("npm test", script, "--max-iterations", "1");
    expectDone(result);
    expect(stderr).toMatch(/met an outage.*Waiting/s);
  });

  test("a stream that breaks off is asked for again", async () => {
    const stage = await Stage.of(recipe);
    const { outcome } = await stage.turn("codex", { model }, [{ text: "Half of this.", breakOff: true }, DONE]);
    expect(outcome).toMatchObject({ status: "completed", reply: "Done." });
  });

  test("a model that hangs ends the turn at its idle limit", async () => {
    const stage = await Stage.of(recipe);
    const { outcome } = await stage.turn("codex", { model, idleTimeoutMs: 3000 }, [{ hang: true }]);
    expect(outcome).toMatchObject({ status: "timed-out", limit: "idle" });
  });

  test.each(["11111111-2222-4333-8444-555555555555", "not-a-uuid"])("unknown thread %s starts afresh", async (id) => {
    const stage = await Stage.of(recipe);
    const { outcome } = await stage.turn("codex", { model, session: { id } }, [DONE]);
    expect(outcome).toMatchObject({ status: "completed", reply: "Done." });
    expect(outcome.session.id).not.toBe(id);
  });

  test("a missing key is unauthorized, and the remedy names a command that exists", async () => {
    const stage = await Stage.of(recipe);
    stage.configure({ env: { MOCK_API_KEY: "" } });
    const { outcome } = await stage.turn("codex", { model }, []);
    expect(outcome).toMatchObject({ status: "unauthorized", detail: expect.stringContaining("MOCK_API_KEY") });
    const command = /`(.+)`/.exec(outcome.remedy)[1];
    expect((await stage.sealed([...command.split(" "), "--help"])).stdout).toContain(`Usage: ${command}`);
  });
});
