import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readJUnit } from "../../packages/ecosystems/src/index.ts";
import { verifyChange } from "../../packages/verify/src/index.ts";
import { FIX, NODE_PROJECT, RIGHT, SCRIPT_PROJECT } from "../support/node-project.ts";
import { Scenario } from "../support/scenario.ts";
import { codesOf, contentsOf, enter, TESTS } from "./folder.ts";

const SCRIPT = "sh verify.sh";
const BRANCH = "git checkout -qb change";
const COMMIT = "git add -A; git commit -qm change";

afterEach(() => void vi.unstubAllEnvs());

function check(scenario: Scenario, checks, { base = undefined, ...contract } = {}) {
  enter(scenario);
  return verifyChange({ cwd: scenario.cwd, base, bar: { contract: { checks, ...contract } } });
}

test("an uncommitted fix passes, and leaves only its logs and a pooled room behind", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT });
  scenario.write("src/double.js", RIGHT);
  const before = contentsOf(scenario.root);
  const { code, stdout } = await scenario.twokey("verify", "--verify-cmd", TESTS);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^PASS[\s\S]*HEAD, since there are uncommitted[\s\S]*2 passed/),
  ]);
  expect(contentsOf(scenario.root)).toEqual(before);
  const kept = scenario.sh(
    "cd ../state/projects/*; find . -type f ! -path './rooms/*' | sed 's/[0-9]*-[0-9a-f]*\\//ID\\//' | sort",
  );
  expect(kept.split("\n")).toEqual(["baseline", "checks"].map((step) => `./checks/ID/output/${step}/1-command.log`));
});

test("a branch that weakens a test fails, in every report", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT });
  scenario.sh(`${BRANCH}; sed -i.bak s/10/7/ test/double.test.js; rm test/*.bak; ${COMMIT}`);
  const reports = ["--junit", "../out/junit.xml", "--markdown", "../out/summary.md", "--json"];
  const { code, json } = await scenario.twokey("verify", "--verify-cmd", `${TESTS} # <a> | "b" &`, ...reports);
  expect([code, json.status, json.reason.code]).toEqual([1, "FAIL", "needs-approval"]);
  expect(json.base).toEqual({ commit: scenario.sh("git rev-parse main"), ref: "main", why: "default-branch" });
  expect(scenario.read(json.checks[0].logPath)).toContain("doubles five");
  expect(readJUnit(scenario.read("../out/junit.xml"), "/")).toMatchObject({ finished: true, counts: { failed: 1 } });
  expect(scenario.read("../out/summary.md")).toMatch(
    /verify: FAIL[\s\S]*\| fail \| command \|.*\\<a\\> \\\|[\s\S]*doubles five/,
  );
});

test("source that ends the tests early misses the roll call", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT });
  scenario.write("src/double.js", "process.exit(0);\n");
  expect((await check(scenario, TESTS)).checks.at(-1)?.fault?.code).toBe("roll-call");
});

test("a change cannot lower the bar in its config or contract", async () => {
  const files = { ...SCRIPT_PROJECT, "twokey.yml": "contract: bar.yml\n", "bar.yml": `checks: ${SCRIPT}\n` };
  const scenario = new Scenario({ files });
  scenario.sh(`${BRANCH}; echo 'verify-cmd: "true"' > twokey.yml; echo 'checks: "true"' > ../easy.yml`);
  scenario.sh(`ln -sf ../easy.yml bar.yml; ${COMMIT}`);
  const { code, json } = await scenario.twokey("verify", "--base", "main", "--json");
  expect([code, json.checks.at(-1).command]).toEqual([1, SCRIPT]);
  const reread = json.notes.filter((note) => note.code === "read-at-base").map((note) => note.path);
  expect([reread, codesOf(json)]).toEqual([["twokey.yml", "bar.yml"], expect.arrayContaining(["reviews-not-run"])]);
});

test("a contract's own files are laid over a change that lacks them", async () => {
  const scenario = new Scenario({ files: { "src/double.js": "" } });
  const files = [{ path: "verify.sh", content: SCRIPT_PROJECT["verify.sh"] }];
  scenario.write("src/double.js", RIGHT);
  expect((await check(scenario, SCRIPT, { files })).status).toBe("PASS");
  expect(scenario.has("verify.sh")).toBe(false);
});

describe("the base", () => {
  test("is where the branch left it, and GITHUB_BASE_REF outranks a stray file", async () => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT, env: { GITHUB_BASE_REF: "release" } });
    const fork = scenario.sh("git rev-parse HEAD");
    scenario.sh(`git checkout -qb release; echo false > verify.sh; ${COMMIT}; git checkout -q main\n${FIX}${COMMIT}`);
    scenario.write("stray.txt", "");
    expect(await check(scenario, SCRIPT)).toMatchObject({
      status: "PASS",
      base: { commit: fork, why: "pull-request" },
    });
  });

  test("that a shallow clone lacks is a usage error with advice", async () => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT });
    scenario.sh(`${BRANCH}\n${FIX}${COMMIT}; git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow`);
    await expect(check(scenario, SCRIPT, { base: "mian" })).rejects.toThrow("no commit called mian; fetch it");
    scenario.cwd = `${scenario.top}/shallow`;
    await expect(check(scenario, SCRIPT, { base: "main" })).rejects.toThrow("did you mean origin/main?");
    const { code, stderr } = await scenario.twokey("verify", "--verify-cmd", SCRIPT, "--base", "origin/main");
    expect([code, stderr]).toEqual([2, expect.stringMatching(/no commit in common.*--unshallow/)]);
  });

  test("has the line ends of the checkout, unless the change brings its own rules", async () => {
    const files = { ...SCRIPT_PROJECT, ".gitattributes": "*.txt eol=crlf\n", "test/a.txt": "a\n", "b.txt": "b\n" };
    const scenario = new Scenario({ files });
    scenario.sh(`rm test/a.txt b.txt; git checkout -q .; printf 'c\\r\\n' >> b.txt\n${FIX}`);
    const { changes } = await check(scenario, SCRIPT);
    expect(changes.map(({ path, lines }) => [path, lines?.removed])).toEqual([
      ["b.txt", 0],
      ["src/double.js", 1],
    ]);
    scenario.write(".gitattributes", "*.txt text eol=crlf\n");
    expect((await check(scenario, SCRIPT)).changes.map(({ path }) => path)).toContain("test/a.txt");
  });

  test("holds a submodule's files", async () => {
    const prepare = `git init -q ../part; (cd ../part; echo a > a; ${COMMIT}); git -c protocol.file.allow=always submodule -q add ../part part`;
    const scenario = new Scenario({ files: SCRIPT_PROJECT, prepare });
    scenario.sh(`echo b > part/b\n${FIX}`);
    const { status, changes } = await check(scenario, ["cat part/a", SCRIPT]);
    expect([status, changes.map(({ path }) => path)]).toEqual(["PASS", ["part/b", "src/double.js"]]);
  });
});

describe("dependencies", () => {
  test("of the base are installed for the baseline when the change has others", async () => {
    const scenario = new Scenario({ files: { "composer.lock": "old", ".gitignore": "vendor/\n" } });
    scenario.write("../bin/composer", "#!/bin/sh\nmkdir -p vendor; cp composer.lock vendor/installed\n");
    scenario.sh("printf new > composer.lock; composer install");
    const { status } = await check(scenario, 'cat vendor/installed >> "$DESK/seen"');
    expect([status, scenario.read("../desk/seen")]).toEqual(["PASS", "oldnew"]);
  });

  test("cannot be replaced by committing files among them", async () => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT });
    scenario.write("node_modules/runner/ok", "");
    scenario.sh("git add -f node_modules");
    const result = await check(scenario, "cat node_modules/runner/ok");
    expect([result.status, codesOf(result)]).toEqual(["FAIL", expect.arrayContaining(["dependencies-left-out"])]);
  });
});

test("a setup that fails on the base passes nothing", async () => {
  const scenario = new Scenario({ files: SCRIPT_PROJECT });
  scenario.write("src/double.js", RIGHT);
  expect((await check(scenario, "true", { setup: SCRIPT })).reason?.code).toBe("baseline-failed");
});

test("in place, the base's checks are swapped in and the folder is put back", async () => {
  const scenario = new Scenario({ files: SCRIPT_PROJECT });
  scenario.write("verify.sh", "true\n");
  const before = contentsOf(scenario.root);
  expect((await check(scenario, SCRIPT, { inPlace: true })).reason?.code).toBe("needs-approval");
  expect(contentsOf(scenario.root)).toEqual(before);
});

test("a live run is neither waited for nor disturbed", async () => {
  const worker = `${FIX}touch "$DESK/working"; until [ -e "$DESK/go" ]; do sleep 0.1; done`;
  const scenario = new Scenario({ files: SCRIPT_PROJECT, worker });
  const run = scenario.run(SCRIPT, "--in-folder");
  await scenario.signalled("working");
  expect((await check(scenario, SCRIPT)).status).toBe("PASS");
  await expect(check(scenario, SCRIPT, { inPlace: true })).rejects.toThrow("is working in this folder");
  scenario.write("../desk/go", "");
  expect((await run).status).toBe("DONE");
});

test.for(["SIGINT", "SIGKILL"] as const)("no store outlasts %s and the next check", async (signal) => {
  const scenario = new Scenario({ files: SCRIPT_PROJECT });
  const { child, ended } = scenario.start(["verify", "--verify-cmd", 'touch "$DESK/up"; sleep 60', "--json"]);
  await scenario.signalled("up");
  child.kill(signal);
  const { code, json } = await ended;
  if (signal === "SIGINT") expect([code, json.status]).toEqual([130, "INTERRUPTED"]);
  else expect(codesOf(await check(scenario, "true"))).toContain("no-change");
  const left = fs.readdirSync(`${scenario.top}/state`, { recursive: true });
  expect(left.filter((name) => /store\.git/.test(String(name)))).toEqual([]);
});

test.for([
  [[], "there is nothing to check"],
  [["--verify-cmd", "true", "--junit", "src"], "--junit cannot write src: it is a folder"],
  [["--receipt", "r.json", "--unprotect", "test"], "--unprotect would move the bar"],
] as const)("verify %j is a usage error", async ([flags, message]) => {
  const { code, stderr } = await new Scenario({ files: SCRIPT_PROJECT }).twokey("verify", ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
