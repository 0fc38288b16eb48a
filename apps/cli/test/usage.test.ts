import { describe, expect, test } from "vitest";
import { FIX, NODE_PROJECT, SCRIPT_PROJECT } from "../../../test/support/node-project.ts";
import { expectDone, Scenario } from "../../../test/support/scenario.ts";
import manifest from "../package.json" with { type: "json" };

const CHECK = ["--verify-cmd", "sh verify.sh"];

function expectRefusal({ code, stderr }, cause) {
  expect([code, stderr.trimEnd().split("\n").length], stderr).toEqual([2, 1]);
  expect(stderr).toMatch(cause);
}

describe("bad input gets one line with its cause and remedy, before anything is stored or spent", () => {
  test.for([
    [["fix it", ...CHECK, "--max-iteration", "2"], /did you mean --max-iterations\?/],
    [["fix it", "-verify-cmd", "true"], /-verify-cmd is not a flag.*--verify-cmd/],
    [["fix it", ...CHECK, "--max-iterations", "0"], /--max-iterations cannot be "0"; give a whole number/],
    [["fix it", ...CHECK, "--budget-time", "90"], /with its unit/],
    [["fix it", "--verify-cmd", "--json"], /--verify-cmd needs a value/],
    [["fix it", "--verify-cmd", " "], /--verify-cmd cannot be/],
    [[...CHECK], /no goal/],
    [[" ", ...CHECK], /goal is empty/],
    [["fix", "the", "parser", ...CHECK], /put quotes/],
    [["fix it", "--goal", "again", ...CHECK], /more than one goal/],
    [["--goal-file", "nowhere.md", ...CHECK], /nowhere\.md: there is no such file/],
    [["status", ...CHECK], /"status" is not a command; did you mean `twokey runs list`/],
    [["fix it", ...CHECK, "--llm-provider", "cluade"], /did you mean claude/],
    [["fix it", ...CHECK, "--agent-cmd", "no-such-agent -p"], /no-such-agent, which is not on PATH/],
    [["fix it", ...CHECK, "--pass-env", "KEY=hunter2"], /"KEY=\.\.\." is not a variable's name/],
    [["fix it", ...CHECK, "--autonomous=false"], /no terminal.*-d/],
    [["fix it", ...CHECK, "--note", "hurry"], /--note goes with --resume/],
    [["--resume", "last"], /no run in/],
    [["--resume", "last", "--unprotect", "test"], /--unprotect would move the bar/],
  ])("%j", async ([args, cause]) => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT, git: false });
    expectRefusal(await scenario.twokey(...scenario.agentFlags, "-d", ...args), cause);
    expect([scenario.prompts("worker"), scenario.has("../state")]).toEqual([[], false]);
  });

  test.for([
    [{ PATH: "/nowhere" }, /git was not found/],
    [{ TWOKEY_HOME: "state" }, /would be inside/],
    [{ TWOKEY_HOME: "/dev/null/state" }, /cannot write to .*TWOKEY_HOME/],
  ])("%j", async ([env, cause]) => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT });
    Object.assign(scenario.env, env);
    expectRefusal(await scenario.twokey("fix it", ...CHECK, ...scenario.agentFlags, "-d"), cause);
  });

  test("the default agent is claude, which is named when it is missing", async () => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT });
    scenario.sh('ln -s "$(command -v git)" ../bin/git');
    scenario.env.PATH = `${scenario.top}/bin`;
    const refusal = await scenario.twokey("fix it", ...CHECK, "-d", "--json");
    expectRefusal(refusal, /claude.*install/);
    expect(refusal.json.error.code).toBe("usage");
  });
});

test("help fits a screen, and the version is the package's", async () => {
  const scenario = new Scenario({ files: {}, git: false });
  const [overview, full] = [await scenario.twokey("--help"), await scenario.twokey("run", "-h")];
  expect(overview.stdout.split("\n").length).toBeLessThanOrEqual(35);
  expect(full.stdout).toContain("--verify-timeout");
  expect((overview.stdout + full.stdout).split("\n").filter(({ length }) => length > 80)).toEqual([]);
  expect((await scenario.twokey("--version")).stdout).toBe(`${manifest.version}\n`);
});

test("a dry run shows the contract that a real run then seals, and leaves nothing behind", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT, worker: FIX });
  const { json } = await scenario.twokey("make double right", "--verify-cmd", "node --test", "--dry-run", "--json");
  expect(json).toMatchObject({
    candidates: 1,
    tasks: [{ id: "main", owns: [], dependsOn: [] }],
    gates: [{ name: "review" }],
  });
  expect(json.bar.protected.test).toEqual(["test/double.test.js", "test/two.test.js"]);
  expect(scenario.has("../state")).toBe(false);
  expect(expectDone(await scenario.run("node --test")).contractHash).toBe(json.contractHash);
});

test("a goal reads the same from an argument, standard input and a file however it was saved", async () => {
  const scenario = new Scenario({ files: { "../a.md": "\uFEFFfix café\r\nnow\r\n" }, git: false });
  scenario.write("../b.md", Buffer.from("\uFEFFfix café\r\nnow", "utf16le"));
  scenario.write("../c.md", Buffer.from("fix café\nnow\n\n", "latin1"));
  const sources = [["fix café\nnow"], ["--goal", "-"], ...["a", "b"].map((name) => ["--goal-file", `../${name}.md`])];
  const goals = sources.map(
    async (source) =>
      (await scenario.start([...source, ...CHECK, "--dry-run", "--json"], "fix café\nnow\n").ended).json.goal,
  );
  expect(new Set(await Promise.all(goals))).toEqual(new Set(["fix café\nnow"]));
  const refused = await scenario.twokey("--goal-file", "../c.md", ...CHECK, "--dry-run");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("not text in UTF-8") });
});

test("flags win over the project's config, and that over the user's; protection adds up", async () => {
  const files = {
    "../home/.config/twokey/twokey.yml": "model: small\nmax-iterations: 2\nbudget-usd: 3\n",
    "twokey.yml": "verify-cmd: sh verify.sh\nmax-iterations: 4\nmodel: large\nprotect: docs\n",
  };
  const scenario = new Scenario({ files: { ...SCRIPT_PROJECT, ...files } });
  scenario.cwd = `${scenario.root}/src`;
  const { json } = await scenario.twokey("fix it", "--max-iterations=6", "--protect", "data", "--dry-run", "--json");
  expect(json.settings).toMatchObject({
    maxIterations: 6,
    budgetUsd: 3,
    worker: { model: "large" },
    reviewer: { model: "large" },
  });
  expect(json.contract.protect).toEqual(["data", "docs"]);
});

test("off a terminal, progress is plain lines and the summary has all that was promised", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT, worker: FIX });
  const { code, stdout, stderr } = await scenario.twokey(
    "make double right",
    "--verify-cmd",
    "node --test",
    ...scenario.agentFlags,
    "-d",
  );
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain("\x1b");
  expect(stderr).toMatch(/^Run +\w{10} [\s\S]*Baseline[\s\S]*Iteration 1/);
  expect(stdout).toMatch(/^DONE[\s\S]*Changed +M src\/double\.js[\s\S]*Checks +✓[\s\S]*Time[\s\S]*Spend[\s\S]*Next/);

  const runId = /^Run +(\w+)/.exec(stderr)[1];
  expect((await scenario.twokey("runs", "list")).stdout).toMatch(
    new RegExp(`${runId} +DONE +1 +- +just now +project +make double right`),
  );
  expect((await scenario.twokey("runs", "show", runId.slice(0, 4))).stdout).toMatch(
    /^DONE[\s\S]*Goal +make double right/,
  );
  expect((await scenario.twokey("--resume", runId)).code).toBe(0);
  expect(scenario.prompts("worker")).toHaveLength(1);
});

test("the demo catches a shortcut and ends DONE, with no agent and no trace", async () => {
  const scenario = new Scenario({ files: {}, git: false });
  scenario.env.TMPDIR = scenario.root;
  const { code, stderr, json } = await scenario.twokey("demo", "--json");
  expect([code, json.status, json.iterations]).toEqual([0, "DONE", 2]);
  expect(stderr).toContain("the worker edited test/parse-list.test.js");
  expect([scenario.sh("ls -A"), scenario.has("../state")]).toEqual(["", false]);
});

test("a flag's value is never taken for a request for help", async () => {
  const scenario = new Scenario({ files: {}, git: false });
  const { json } = await scenario.twokey("fix it now", ...CHECK, "--agent-arg", "-h", "--dry-run", "--json");
  expect(json.goal).toBe("fix it now");
});
