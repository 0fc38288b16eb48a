import { describe, expect, test } from "vitest";
import recipe from "./recipes/opencode.ts";
import { chosenAgents } from "./rig/chosen.ts";
import { Stage } from "./rig/stage.ts";

const model = "mock/mock-model";
const CONFIG = ".config/opencode/opencode.json";

describe.runIf(chosenAgents().includes("opencode"))("opencode", () => {
  test("a reviewer has three tools, and starts no language server", async () => {
    const stage = await Stage.of(recipe, { files: { "a.txt": "a\n" } });
    const lsp = { mine: { command: ["touch", stage.file("started")], extensions: [".txt"] } };
    stage.configure({ home: { [CONFIG]: { permission: "allow", lsp } } });
    const script = [recipe.read(stage.file("a.txt")), recipe.read(stage.file("a.txt")), { text: "Done." }];
    const { requests } = await stage.turn("opencode", { model, role: "approver", access: "read" }, script);
    expect([requests[2].tools.toSorted(), stage.has("started")]).toEqual([["glob", "grep", "read"], false]);

    await stage.turn("opencode", { model }, script);
    expect(stage.has("started")).toBe(true);
  });

  test("a worker edits for a user who plans and asks by default, and has no subagents", async () => {
    const stage = await Stage.of(recipe);
    const home = { [CONFIG]: { default_agent: "plan", permission: "ask" } };
    stage.configure({ home, env: { OPENCODE_PERMISSION: undefined } });
    const script = [recipe.write(stage.file("a.txt"), "a\n"), { text: "Done." }];
    const { requests } = await stage.turn("opencode", { model }, script);
    expect(stage.read("a.txt")).toBe("a\n");
    expect(requests[0].tools).not.toContain("task");
  });

  test("a silent wait on a 429 is a limit, and no hang", async () => {
    const stage = await Stage.of(recipe);
    const limit = { status: 429, message: "rate limit exceeded", headers: { "retry-after": "600" } };
    const { outcome } = await stage.turn("opencode", { model, idleTimeoutMs: 25_000 }, [limit]);
    expect(outcome).toMatchObject({ status: "limited", detail: "rate limit exceeded" });
  });

  test("a stale PWD does not move a worker", async () => {
    const stage = await Stage.of(recipe);
    const script = [recipe.shell("touch here"), { text: "Done." }];
    // Set this late, since a shell on the way in would correct it.
    const request = JSON.stringify({ prompt: "Work.", role: "worker", access: "write", model });
    await stage.sealed(
      ["env", `PWD=${stage.home}`, "node", `${import.meta.dirname}/rig/one-turn.mjs`, "opencode", request, "{}"],
      script,
    );
    expect(stage.has("here")).toBe(true);
  });
});
