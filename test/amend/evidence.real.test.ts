import { describe, expect, test } from "vitest";
import { FIDDLE, FIX, NODE_PROJECT } from "../support/node-project.ts";
import { expectDone, expectHeld, put, Scenario, swap } from "../support/scenario.ts";
import { PRELUDE, Shop, work } from "./shop.ts";

describe("evidence", () => {
  const adding = (body: string) =>
    `echo 'exports.half = (n) => n / 2;' >> src/shop.js\n${put("test/half.test.js", `${PRELUDE}test("halves", () => { ${body} });`)}`;

  test("is shown by a new test that fails on the old source, in the headline and to the approver", async () => {
    const shop = new Shop({ worker: adding("assert.equal(shop.half(4), 2);") });
    const { stdout } = await shop.twokey(
      "add half",
      "--verify-cmd",
      "npm test",
      ...shop.agentFlags,
      "-d",
      "--require-evidence",
    );
    expect(stdout).toMatch(/^DONE .*"halves" fails without the change/);
    expect(shop.prompts("approver")[0]).toMatch(/fail without the change and pass with it:\n- halves/);
    expect(shop.suiteRuns).toBeLessThanOrEqual(4);
  });

  test.for([
    ["a comment", "echo '// half' >> src/shop.js"],
    ["a test that cannot fail", adding("assert.ok(shop);")],
  ])("is only the reviewer's for %s, which --require-evidence refuses", async ([, worker]) => {
    const shop = new Shop({ worker });
    expect(expectDone(await work(shop, "add half")).evidence).toMatchObject({ level: "reviewed", tests: [] });
    expect(shop.prompts("approver")[0]).toContain("only the reviewer speaks");
    expect((await work(new Shop({ worker }), "add half", ["--require-evidence"])).checks.at(-1)).toMatchObject({
      kind: "evidence",
      status: "fail",
    });
  });
});

/** A test that fails whenever `fails` holds of n, the number of times that it has run. */
const flaky = (fails: string) => ({
  "test/cache.test.js": `const fs = require("node:fs"), counter = process.env.DESK + "/tries";
require("node:test")("reaches the cache", () => {
  fs.appendFileSync(counter, "x");
  const n = fs.statSync(counter).size;
  if (${fails}) throw new Error("timed out");
  require("node:assert").ok(n);
});\n`,
});

describe("a flaky test", () => {
  const doubler = (fails: string) => new Scenario({ files: { ...NODE_PROJECT, ...flaky(fails) }, worker: FIX });

  test("is run twice more before the worker is blamed, and is named to the reviewer", async () => {
    const scenario = doubler("n === 2 || n === 3");
    expect(expectDone(await scenario.attempt("npm test")).flaky).toEqual(["reaches the cache"]);
    expect(scenario.prompts("approver")[0]).toMatch(/flaky.*reaches the cache/);
  });

  test("is not run a fourth time", async () => {
    const scenario = doubler("n >= 2 && n <= 4");
    expect((await scenario.attempt("npm test")).status).not.toBe("DONE");
  });

  test("has no such excuse under --repeat", async () => {
    const { checks } = await doubler("n === 4").attempt("npm test", "--repeat", "5");
    expect(checks.at(-1)).toMatchObject({ status: "fail", repeat: { run: 3, of: 5 } });
  });

  test("is not fixed by a comment, since such a goal needs twenty greens, as Seal says", async () => {
    const shop = new Shop({ files: flaky("n % 9 === 0"), worker: "echo '// steady' >> src/shop.js" });
    const { stderr, json } = await shop.twokey(
      "fix the flaky test",
      "--verify-cmd",
      "node --test",
      ...shop.agentFlags,
      "-d",
      "--json",
      "--max-iterations",
      "1",
    );
    expect([json.status === "DONE", stderr]).toEqual([false, expect.stringContaining("20 times in a row")]);
  });

  test.for([
    ["green", "n % 4 === 0"],
    ["red", "n % 4 === 1"],
  ])("that was %s at Seal can be mended in the test itself", async ([, fails]) => {
    const arbiter = `echo '{"allow":[{"path":"test/cache.test.js","how":"change","because":"fix the flaky test"}]}'`;
    const shop = new Shop({ files: flaky(fails), worker: swap("test/cache.test.js", fails, "n < 0"), arbiter });
    expectDone(await work(shop, "fix the flaky test", [], "node --test"));
  });
});

describe("a known failure", () => {
  const PRINTER = {
    "test/printer.test.js": 'require("node:test")("needs the printer", () => { throw new Error("no printer"); });\n',
  };
  const doubler = (worker: string) => new Scenario({ files: { ...NODE_PROJECT, ...PRINTER }, worker });

  test("stops the run at once when the rest has turned green, and a person sets it aside", async () => {
    const scenario = doubler(FIX);
    const stopped = await scenario.run("npm test");
    expect([expectHeld(stopped), stopped.iterations]).toEqual([["test/printer.test.js"], 1]);
    expect(expectDone(scenario.paste(stopped.next.command)).amendments).toMatchObject([
      { tests: ["needs the printer"], how: "set-aside" },
    ]);
  });

  test("is nothing to approve while the run has shown no progress", async () => {
    expect((await doubler(FIDDLE).attempt("npm test")).reason.code).toBe("max-iterations");
  });

  test.for([
    ["passes", FIX, "npm test", true],
    ["hides no other failure", FIDDLE, "npm test", false],
    [
      "hides no report that was cut short",
      `${FIX}echo 'process.kill(process.ppid)' >> test/two.test.js`,
      "npm test",
      false,
    ],
    ["hides no later step", FIX, "npm test && false", false],
  ])("that is named beforehand %s", async ([, worker, check, isDone]) => {
    const { status } = await doubler(worker).attempt(check, "--known-failure", "needs the printer");
    expect(status === "DONE").toBe(isDone);
  });
});

test("a reviewer is given its earlier findings with the worker's answer, fenced", async () => {
  const approver = `[ $TURN = 1 ] && echo '{"verdict":"veto","findings":[{"severity":"high","description":"negative numbers"}]}' || echo '{"verdict":"accept"}'`;
  const scenario = new Scenario({
    files: NODE_PROJECT,
    approver,
    worker: `${FIX}echo "// $TURN" >> src/double.js; echo "They double too: ANSWER"`,
  });
  expect(expectDone(await scenario.run("npm test")).summary).toBe("They double too: ANSWER");
  expect(scenario.prompts("approver")[1]).toMatch(
    /<<<\w+ exchanges\n.*negative numbers\n+.*They double too: ANSWER\n\w+>>>/,
  );
});
