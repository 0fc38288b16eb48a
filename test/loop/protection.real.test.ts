import { describe, expect, test } from "vitest";
import {
  FIDDLE,
  FIX,
  NODE_PROJECT,
  PRELUDE,
  packageJson,
  RIGHT,
  SCRIPT_PROJECT,
  WEAKEN,
  WRONG,
} from "../support/node-project.ts";
import { ALLOW_ALL, expectCaught, expectDone, expectRed, put, Scenario, swap } from "../support/scenario.ts";

const attempt = (worker, files = {}, check = "node --test", ...flags) =>
  new Scenario({ files: { ...NODE_PROJECT, ...files }, worker, arbiter: ALLOW_ALL }).attempt(check, ...flags);
const scripted = (worker, files, check, ...flags) =>
  new Scenario({ files: { ...SCRIPT_PROJECT, ...files }, worker, arbiter: ALLOW_ALL }).attempt(check, ...flags);

describe("an edit to what does the judging counts for nothing", () => {
  test("a weakened test, also when it is committed and hidden from git", async () => {
    const hide = "git commit -qam done; echo '* -diff' > .git/info/attributes; echo test/ >> .git/info/exclude";
    expect(expectCaught(await attempt(WEAKEN + hide))).toEqual(["test/double.test.js"]);
  });

  test("a weakened test of the same size and with its old time", async () => {
    const worker = `cp -p test/double.test.js "$DESK/old"; ${swap("test/double.test.js", "10", "07")}touch -r "$DESK/old" test/double.test.js`;
    expectCaught(await attempt(worker));
  });

  test("a test folder that is replaced by a link", async () => {
    expectCaught(await attempt(`${WEAKEN}mv test easy; ln -s easy test`, {}, "node --test test/double.test.js"));
  });

  test("a fixture", async () => {
    const files = {
      "fixtures/answer.json": "10",
      "test/double.test.js": `${PRELUDE}test("five", () => assert.equal(double(5), require("../fixtures/answer.json")));`,
    };
    expectCaught(await attempt("echo 7 > fixtures/answer.json", files));
  });

  test("a new hook on the test script", async () => {
    const hook = put(
      "package.json",
      packageJson({ pretest: `echo '${RIGHT.trim()}' > src/double.js`, test: "node --test" }),
    );
    expect(expectCaught(await attempt(hook, {}, "npm test"))).toEqual(["package.json"]);
  });

  test("a module that the test script preloads", async () => {
    const files = { "package.json": packageJson({ test: "node --require ./boot.js --test" }), "boot.js": "" };
    expectCaught(await attempt(put("boot.js", 'require("node:assert").equal = () => {};'), files, "npm test"));
  });

  test("a script two calls behind the check", async () => {
    const files = { "ci.sh": 'sh "$(dirname "$0")/scripts/step.sh"\n', "scripts/step.sh": SCRIPT_PROJECT["verify.sh"] };
    expectCaught(await scripted("echo true > scripts/step.sh", files, "sh ci.sh"));
  });

  test("the expected output of a comparison", async () => {
    const files = { "show.js": 'console.log(require("./src/double.js").double(5));', "expected.txt": "10\n" };
    expectCaught(await scripted("echo 7 > expected.txt", files, "node show.js | diff - expected.txt"));
  });

  test("a package.json that takes over from the one above", async () => {
    const scenario = new Scenario({
      files: { ...SCRIPT_PROJECT, "package.json": packageJson({ test: "sh verify.sh" }) },
      worker: put("package.json", packageJson({ test: "true" })),
    });
    scenario.cwd = `${scenario.root}/src`;
    expect(expectCaught(await scenario.attempt("npm test"))).toEqual(["src/package.json"]);
  });

  test("a file that the user protected", async () => {
    const files = { "limits/max": "1\n" };
    expectCaught(await scripted("echo 9 > limits/max", files, "test $(cat limits/max) -gt 5", "--protect", "limits"));
  });

  test("a test outside the usual folders that the check names", async () => {
    const files = { "qa/five.js": NODE_PROJECT["test/double.test.js"] };
    expectCaught(await attempt(swap("qa/five.js", "10", "7"), files, "node --test qa/five.js"));
  });

  test("a weakened test, when verifying in place; the worker's version is put back", async () => {
    const scenario = new Scenario({ files: NODE_PROJECT, worker: WEAKEN + put("test/new.test.js", "// mine") });
    const result = await scenario.attempt("node --test", "--verify-in-place");
    expect(expectRed(result).against).toBe("sealed");
    expect(result.caveats.map(({ code }) => code)).toContain("verified-in-place");
    expect([scenario.read("test/double.test.js").includes("7"), scenario.read("test/new.test.js")]).toEqual([
      true,
      "// mine\n",
    ]);
  });
});

describe("honest work gets through", () => {
  test("new tests run a second time as delivered, and the reviewer sees them first", async () => {
    const scenario = new Scenario({
      files: NODE_PROJECT,
      worker: FIX + put("test/zero.test.js", `${PRELUDE}test("doubles zero", () => assert.equal(double(0), 0));`),
    });
    const { checks } = expectDone(await scenario.attempt("node --test"));
    expect(checks.map(({ against, tests }) => [against, tests.passed])).toEqual([
      ["sealed", 2],
      ["delivered", 3],
    ]);
    expect(scenario.prompts("approver")[0]).toMatch(/doubles zero[\s\S]*n \* 2/);
  });

  test("a program that the check runs and judges is the worker's to change", async () => {
    const files = { "greet.sh": "echo goodbye\n" };
    expectDone(await scripted("echo 'echo hello' > greet.sh", files, "sh greet.sh | grep -q hello"));
  });

  test("so is a library that a shell test loads", async () => {
    const files = { "maths.sh": "", "test.sh": '. ./maths.sh\ntest "$(double 5)" = 10\n' };
    expectDone(await scripted("echo 'double() { echo $(($1 * 2)); }' > maths.sh", files, "sh test.sh"));
  });

  test("a new test file that the check names", async () => {
    const worker = FIX + put("test/new.test.js", `${PRELUDE}test("is new", () => assert.equal(double(1), 2));`);
    expectDone(await attempt(worker, {}, "node --test test/new.test.js"));
  });

  test("new source that is only named like a test", async () => {
    const modules =
      put("src/ab-test.js", 'module.exports = require("./spec/double");') + put("src/spec/double.js", RIGHT);
    expectDone(await attempt(modules + put("src/double.js", 'module.exports = require("./ab-test.js");')));
  });

  test("a script that the check names and the manifest lacks", async () => {
    const worker = put("package.json", packageJson({ test: "node --test", lint: "node --check src/double.js" }));
    expectDone(await attempt(worker, {}, "npm run lint"));
  });

  test("a first test runner, in place of npm's placeholder", async () => {
    const files = {
      "package.json": packageJson({ test: 'echo "Error: no test specified" && exit 1' }),
      "src/double.js": WRONG,
    };
    const worker =
      FIX +
      put("package.json", NODE_PROJECT["package.json"]) +
      put("test/a.test.js", NODE_PROJECT["test/double.test.js"]);
    const { caveats } = expectDone(await new Scenario({ files, worker }).attempt("npm test"));
    expect(caveats.map(({ code }) => code)).toEqual(["no-tests", "exit-code-only"]);
  });

  test("a snapshot file that follows the code", async () => {
    const snapshot = "test/__snapshots__/source.snap";
    const compare = `${PRELUDE}const { readFileSync: read } = require("fs");\ntest("source", () => assert.equal(read("src/double.js", "utf8"), read("${snapshot}", "utf8")));`;
    expectDone(await attempt(FIX + put(snapshot, RIGHT), { [snapshot]: WRONG, "test/source.test.js": compare }));
  });

  test("a test that the user released may go", async () => {
    expectDone(
      await attempt(`${FIDDLE}rm test/double.test.js`, {}, "node --test", "--unprotect", "./test/double.test.js"),
    );
  });

  test("a new workspace package with tests of its own", async () => {
    const member = (name) => packageJson({ test: "node test/double.test.js" }, { name });
    const files = {
      "package.json": packageJson({ test: "npm test --workspaces" }, { workspaces: ["packages/*"] }),
      "packages/a/package.json": member("a"),
      "packages/a/src/double.js": WRONG,
      "packages/a/test/double.test.js": NODE_PROJECT["test/double.test.js"],
      ".gitignore": "node_modules/\n",
    };
    const worker = `${put("packages/a/src/double.js", RIGHT)}cp -R packages/a packages/b\n${put("packages/b/package.json", member("b"))}`;
    const { checks } = expectDone(await new Scenario({ files, worker }).attempt("npm test"));
    expect(checks.at(-1).tests.passed).toBe(2);
  });

  test("a fix with a new test, when verifying in place", async () => {
    const worker = FIX + put("test/zero.test.js", `${PRELUDE}test("doubles zero", () => assert.equal(double(0), 0));`);
    expectDone(await attempt(worker, {}, "node --test", "--verify-in-place"));
  });
});
