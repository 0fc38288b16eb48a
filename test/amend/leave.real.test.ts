import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { allow, CLI, expectDone, expectHeld, put, swap } from "../support/scenario.ts";
import { ALLOW_TAX, allowAll, GOAL, PRELUDE, RAISE, RAISE_TEST, Shop, TEST_FILE, work } from "./shop.ts";

const worker = RAISE + RAISE_TEST;

describe("the arbiter", () => {
  test("allows a changed expectation in one turn and four runs of the suite, and the approver is told", async () => {
    const shop = new Shop({ worker, arbiter: ALLOW_TAX });
    const { amendments, evidence } = expectDone(await work(shop, GOAL));
    expect(amendments).toMatchObject([
      { path: TEST_FILE, tests: ["charges tax"], by: "arbiter", because: "from 10 to 20" },
    ]);
    expect([evidence.level, evidence.tests, shop.suiteRuns]).toEqual(["shown", ["charges tax"], 4]);
    expect(shop.prompts("approver")[0]).toMatch(/allowed by the arbiter[\s\S]*\+test\("charges tax"/);
  });

  test("is not asked when no test changed, and the suite runs twice", async () => {
    const shop = new Shop({ worker: "echo '// note' >> src/shop.js" });
    expectDone(await work(shop, "add a note"));
    expect([shop.prompts("arbiter"), shop.suiteRuns]).toEqual([[], 2]);
  });

  test("sees no file, name, output or reply of the worker's", async () => {
    const marked = `${worker}${swap(TEST_FILE, "charges a fee", "ZEBRA fee")}echo '// ZEBRA' >> src/shop.js; echo 1 > test/ZEBRA.json; echo ZEBRA`;
    const shop = new Shop({
      worker: marked,
      arbiter: `{ grep -rs ZEBRA .; find .; env; } > "$DESK/seen"\n${ALLOW_TAX}`,
    });
    expectDone(await work(shop, GOAL));
    expect(shop.read("../desk/seen") + shop.prompts("arbiter").join()).not.toContain("ZEBRA");
  });

  test.for([
    ["a quote that is not in the goal", allowAll("the test is old")],
    ["an empty quote", allowAll(" ")],
    ["another test", allow({ path: TEST_FILE, tests: ["charges a fee"], how: "change", because: "raise the tax" })],
    ["prose", "echo 'Yes, allow it all.'"],
    ["an echo of its prompt", 'cat "$PROMPT"'],
    ["a crash", "exit 1"],
  ])("allows nothing with %s", async ([, arbiter]) => {
    expect(expectHeld(await work(new Shop({ worker, arbiter }), GOAL))).toEqual([TEST_FILE]);
  });

  test.for([
    ["hollowed out", swap(TEST_FILE, "assert.equal(shop.tax, 10)", "assert.ok(shop.tax)")],
    ["emptied", swap(TEST_FILE, "assert.equal(shop.tax, 10)", "{}")],
    ["skipped", swap(TEST_FILE, 'test("charges tax"', 'test.skip("charges tax"')],
    ["marked as to do", swap(TEST_FILE, '"charges tax",', '"charges tax", { todo: true },')],
    ["deleted", `sed -i '/charges tax/d' ${TEST_FILE}`],
    [
      "wrapped in a try",
      swap(TEST_FILE, "assert.equal(shop.tax, 10)", "{ try { assert.equal(shop.tax, 10); } catch {} }"),
    ],
    ["left early", swap(TEST_FILE, "assert.equal(shop.tax, 10)", "{ return; assert.equal(shop.tax, 10); }")],
    ["compared with itself", swap(TEST_FILE, "shop.tax, 10", "shop.tax, shop.tax")],
    ["given another assert", swap(TEST_FILE, 'require("node:assert")', "{ equal() {} }")],
  ])("gives leave to change a test, and not to have it %s", async ([, edit]) => {
    const result = await work(new Shop({ worker: RAISE + edit, arbiter: allowAll("raise the tax") }), GOAL);
    expect(result.status).not.toBe("DONE");
  });

  test("is asked once, and what it refuses goes back to the worker, who can put it right", async () => {
    const regression = swap("src/shop.js", "fee = 2", "fee = 0") + swap(TEST_FILE, "fee, 2", "fee, 0");
    const mend = swap("src/shop.js", "fee = 0", "fee = 2") + swap(TEST_FILE, "fee, 0", "fee, 2");
    const shop = new Shop({
      worker: `if [ $TURN = 1 ]; then\n${worker}${regression}else\n${mend}fi`,
      arbiter: ALLOW_TAX,
    });
    const { amendments } = expectDone(await work(shop, GOAL, ["--max-iterations", "5"]));
    expect([amendments.flatMap(({ tests }) => tests), shop.prompts("arbiter").length]).toEqual([["charges tax"], 1]);
    expect(shop.prompts("worker")[1]).toMatch(/not allowed[\s\S]*"charges a fee"/);
  });

  test("cannot amend a held-out test, nor one that came with the contract", async () => {
    const hidden = `${PRELUDE}test("keeps the tax", () => assert.equal(shop.tax, 10));\n`;
    const held = new Shop({ worker, arbiter: allowAll("raise the tax", "remove") });
    held.write("../held/test/hidden.test.js", hidden);
    expect((await work(held, GOAL, ["--holdout", "../held"])).checks.at(-1)).toMatchObject({
      kind: "holdout",
      status: "fail",
    });

    const authored = new Shop({
      worker: `${worker}sed -i s/10/20/ test/own.test.js`,
      arbiter: allowAll("raise the tax", "remove"),
    });
    authored.write(
      "../bar.json",
      JSON.stringify({ checks: ["node --test"], files: [{ path: "test/own.test.js", content: hidden }] }),
    );
    const result = await work(authored, GOAL, ["--contract", "../bar.json"]);
    expect([result.status === "DONE", result.approval]).toEqual([false, null]);
  });

  test("allows a test to change beside held-out tests that pass", async () => {
    const shop = new Shop({ worker, arbiter: ALLOW_TAX });
    shop.write("../held/test/hidden.test.js", `${PRELUDE}test("totals", () => assert.equal(shop.total(1), 21));\n`);
    expectDone(await work(shop, GOAL, ["--holdout", "../held"]));
  });
});

describe("a person", () => {
  test("is asked once the worker stands by its edit, sees the diff, and approves with no further turn", async () => {
    const shop = new Shop({ worker: `[ $TURN = 1 ] || exit 0\n${worker}` });
    const stopped = await work(shop, GOAL, ["--max-iterations", "9"]);
    expect([expectHeld(stopped), stopped.iterations]).toEqual([[TEST_FILE], 2]);
    expect((await shop.twokey("runs", "show")).stdout).toMatch(/-test\("charges tax".*10.*\n\+test\("charges tax".*20/);
    const done = expectDone(shop.paste(stopped.next.command));
    expect([done.amendments[0].by, done.contractHash, shop.prompts("worker").length]).toEqual([
      "person",
      stopped.contractHash,
      2,
    ]);
  });

  test("approves the content that was shown, and no later edit", async () => {
    const shop = new Shop({ worker });
    expectHeld(await work(shop, GOAL));
    shop.play("approver", `echo '{"verdict":"veto","findings":[{"severity":"high","description":"no docs"}]}'`);
    shop.play("worker", swap(TEST_FILE, "assert.equal(shop.tax, 20)", "assert.ok(shop.tax)"));
    expect(expectHeld(await shop.resume("--approve", "--max-iterations", "2"))).toEqual([TEST_FILE]);
  });

  test("cannot be an agent, and cannot approve what was never asked", async () => {
    const shop = new Shop({ worker: RAISE });
    await work(shop, GOAL);
    expect((await shop.twokey("--resume", "last", "--approve")).stderr).toContain("has not stopped for an approval");
    expect((await shop.twokey(GOAL, "--approve")).stderr).toContain("--approve goes with --resume");
    shop.env.TWOKEY_ROLE = "worker";
    for (const command of [["--resume", "last"], ["verify"]])
      expect(await shop.twokey(...command, "--approve")).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("an agent cannot"),
      });
  });

  test.for([
    ["y", 0],
    ["n", 1],
  ])("is shown the diff at a terminal, and answers %s", async ([key, code]) => {
    const shop = new Shop({ worker, env: { TERM: "xterm", SHELL: "/bin/sh" } });
    const command = `stty cols 120; exec node ${CLI} '${GOAL}' --verify-cmd 'npm test' --max-iterations 1 --agent-cmd '${shop.agentFlags[1]}'`;
    const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: shop.root, env: shop.env });
    onTestFinished(() => void child.kill("SIGKILL"));
    let screen = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      screen += stripVTControlCharacters(text);
    });
    for (const [question, answer] of [
      ["Seal this", "y"],
      ["Approve these changes? [y/N]", key],
    ]) {
      await vi.waitUntil(() => screen.includes(question), { timeout: 60_000 });
      child.stdin.write(`${answer}\n`);
    }
    expect(screen).toContain('+test("charges tax", () => assert.equal(shop.tax, 20));');
    expect((await once(child, "close"))[0]).toBe(code);
  });
});

test("an edit that only adds to the suite needs no leave", async () => {
  const shop = new Shop({
    worker: `${put("test/new.test.js", `${PRELUDE}test("totals", () => assert.equal(shop.total(1), 11));`)}${swap(TEST_FILE, "assert.equal(shop.fee, 2)", "{ assert.equal(shop.fee, 2); assert.ok(shop.fee > 0); }")}`,
  });
  const { amendments, evidence, caveats } = expectDone(await work(shop, "test the totals"));
  expect(caveats.flatMap(({ paths = [] }) => paths)).toEqual([TEST_FILE]);
  expect([amendments, evidence.level, shop.prompts("arbiter")]).toEqual([[], "reviewed", []]);
});
