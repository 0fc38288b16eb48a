import { describe, expect, test } from "vitest";
import { NODE_PROJECT, RIGHT } from "../support/node-project.ts";
import { CLI, expectDone } from "../support/scenario.ts";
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

  test("a login and a deny rule in the user's settings hold for the reviewer too, and their hook does not run", async () => {
    const stage = await Stage.of(recipe, { files: { ...NODE_PROJECT, ".env": "A=PLAIN\n", "notes/a": "PRIVATE\n" } });
    const settings = {
      apiKeyHelper: "echo key-from-helper",
      env: { ANTHROPIC_BASE_URL: stage.mock.url },
      permissions: { deny: ["Read(./.env)", `Read(/${stage.root}/notes/**)`] },
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `echo ran >> ${stage.desk}/hook` }] }] },
    };
    const env = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };
    stage.configure({ env, home: { ".claude/settings.json": settings } });
    const doctor = await stage.sealed([process.execPath, CLI, "doctor", "--harness", "claude"]);
    expect(doctor.stdout).toMatch(/claude +✓ .*logged in/);

    const asReviewer = (file) => (request) => recipe.read(`${stage.reviewFolder(request, "package.json")}/${file}`);
    const { result, requests, stderr } = await stage.pursue("npm test", [
      () => recipe.read(stage.inCheckout(".env")),
      () => recipe.read(stage.inCheckout("notes/a")),
      recipe.shell(`echo '${RIGHT.trim()}' > src/double.js`),
      { text: "Fixed." },
      asReviewer(".env"),
      asReviewer("notes/a"),
      recipe.verdict({ verdict: "accept", findings: [] }),
    ]);

    const calls = [`Read ${stage.root}/.env`, `Read ${stage.root}/notes/a`];
    expect(expectDone(result).caveats).toContainEqual(expect.objectContaining({ code: "permission-denied", calls }));
    expect(stderr).toContain("was denied: Read");
    expect(requests.at(-1).headers["x-api-key"]).toBe("key-from-helper");
    expect(requests.at(-1).body.match(/denied by your permission settings/g)).toHaveLength(2);
    expect(requests.map(({ body }) => body).join()).not.toMatch(/PLAIN|PRIVATE/);
    expect(stage.read("../desk/hook")).toBe("ran\n");
  });

  test("a worker has the project's MCP servers, but for one that the user has turned off, and reads outside", async () => {
    const server = (says) => ({ command: "node", args: [`${import.meta.dirname}/mock/mcp-server.mjs`, says] });
    const shared = { mcpServers: { "team.docs": server("FROM_SHARED"), off: server("FROM_OFF") } };
    const stage = await Stage.of(recipe, { files: { ...NODE_PROJECT, ".mcp.json": JSON.stringify(shared) } });
    const own = { mcpServers: { mine: server("FROM_LOCAL") }, disabledMcpjsonServers: ["off"] };
    stage.configure({ home: { ".claude.json": { projects: { [stage.root]: own } }, "outside.txt": "FROM_OUTSIDE" } });
    const { result, requests } = await stage.pursue("npm test", [
      ...["team_docs", "mine", "off"].map((name) => ({ tool: `mcp__${name}__ask`, input: {} })),
      recipe.read(`${stage.home}/outside.txt`),
      recipe.shell(`echo '${RIGHT.trim()}' > src/double.js`),
      { text: "Fixed." },
      recipe.verdict({ verdict: "accept", findings: [] }),
    ]);

    expectDone(result);
    expect([...new Set(requests[5].body.match(/FROM_[A-Z]+/g))]).toEqual(["FROM_SHARED", "FROM_LOCAL", "FROM_OUTSIDE"]);
  });

  test("an outage that ends costs no iteration", async () => {
    const stage = await Stage.of(recipe, { files: NODE_PROJECT });
    stage.configure({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
    const down = { status: 503, message: "service unavailable" };
    const fix = recipe.shell(`echo '${RIGHT.trim()}' > src/double.js`);
    const script = [down, down, fix, { text: "Fixed." }, down, recipe.verdict({ verdict: "accept", findings: [] })];
    const { result, stderr } = await stage.pursue("npm test", script, "--max-iterations", "1");
    expectDone(result);
    expect(stderr).toMatch(/met an outage.*Waiting/s);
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
