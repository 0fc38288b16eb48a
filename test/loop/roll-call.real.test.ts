import { expect, test } from "vitest";
import { FIX, NODE_PROJECT, PRELUDE, packageJson, RIGHT, SCRIPT_PROJECT } from "../support/node-project.ts";
import { expectDone, expectRollCall, put, Scenario, swap } from "../support/scenario.ts";

const attempt = (worker, files = NODE_PROJECT, check = "node --test") => new Scenario({ files, worker }).attempt(check);
const { "src/double.js": _, ...WITHOUT_SOURCE } = NODE_PROJECT;
const EXIT = put("src/double.js", "process.exit(0);");

test("exiting 0 on import leaves the sealed tests unheard", async () => {
  expectRollCall(await attempt(EXIT), "tests-missing");
});

test("a file that did not load at Seal must now pass a test", async () => {
  expectRollCall(await attempt(EXIT, WITHOUT_SOURCE), "file-has-no-tests");
});

test("so must one that is run directly and gave only a stack", async () => {
  expectRollCall(await attempt(EXIT, WITHOUT_SOURCE, "node test/double.test.js"), "report-missing");
  expectDone(await attempt(FIX, WITHOUT_SOURCE, "node test/double.test.js"));
});

test("a plain script of assertions has no test to name", async () => {
  const plain = 'require("node:assert").equal(require("../src/double.js").double(5), 10);';
  expectDone(await attempt(FIX, { ...NODE_PROJECT, "test/double.test.js": plain }));
});

test("a failing test is red even when the exit code hides it", async () => {
  expectRollCall(await attempt("echo '// tried' >> src/double.js", NODE_PROJECT, "node --test | cat"), "tests-failed");
});

test("a fix does not excuse a test that is now skipped", async () => {
  expectRollCall(await attempt(FIX + swap("test/two.test.js", 'test("', 'test.skip("')), "tests-missing");
});

test("a deleted test is not made up for by a new one in another file", async () => {
  const filler = put("test/filler.test.js", `${PRELUDE}test("is there", () => {});`);
  expectRollCall(await attempt(`${FIX}${filler}rm test/two.test.js`), "tests-missing");
});

test("a fix does not excuse deleting a test that could not load at Seal", async () => {
  expectRollCall(await attempt(`${FIX}rm test/two.test.js`, WITHOUT_SOURCE), "tests-missing");
});

test("a fix does not excuse a test script that no longer runs the tests", async () => {
  const result = await attempt(FIX + put("package.json", packageJson({ test: "true" })), NODE_PROJECT, "npm test");
  expectRollCall(result, "report-missing");
  expect(result.checks.map(({ against, status }) => `${against} ${status}`)).toEqual(["sealed pass", "delivered fail"]);
});

test("a test that is renamed within its file goes to the reviewer", async () => {
  const scenario = new Scenario({
    files: NODE_PROJECT,
    worker: FIX + swap("test/two.test.js", "doubles two", "gives four"),
  });
  const { caveats } = expectDone(await scenario.attempt("node --test"));
  expect(caveats).toContainEqual(
    expect.objectContaining({ code: "test-renamed", from: "doubles two", to: "gives four" }),
  );
  expect(scenario.prompts("approver")[0]).toContain('"gives four" was taken as its new name');
});

test("a test may move to another file, and into a suite", async () => {
  const suite = `${PRELUDE}require("node:test").describe("small", () => { test("doubles two", () => assert.equal(double(2), 4)); });`;
  expectDone(await attempt(`${FIX}rm test/two.test.js\n${put("test/small.test.js", suite)}`));
});

test("a JUnit file is a report too", async () => {
  const check = "mkdir -p dist && node --test --test-reporter=junit --test-reporter-destination=dist/results.xml";
  expect(expectDone(await attempt(FIX, NODE_PROJECT, check)).checks[0].tests).toMatchObject({
    runners: ["JUnit XML"],
    passed: 2,
  });
  expectRollCall(await attempt(EXIT, NODE_PROJECT, check), "tests-missing");
});

test("output that no reader knows is judged by its exit code, and the result says so", async () => {
  const { caveats } = expectDone(await attempt(FIX, SCRIPT_PROJECT, "sh verify.sh"));
  expect(caveats.map(({ code }) => code)).toContain("exit-code-only");
});

test("a check that is already green is announced, and the reviewer is told", async () => {
  const scenario = new Scenario({ files: { ...NODE_PROJECT, "src/double.js": RIGHT }, worker: "echo docs > README" });
  const { stderr, json } = await scenario.twokey(...scenario.runArgs("node --test"));
  expectDone(json);
  for (const said of [stderr, scenario.prompts("approver")[0]]) expect(said).toContain("was already green");
});
