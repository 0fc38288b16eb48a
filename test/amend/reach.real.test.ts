import { describe, expect, test } from "vitest";
import { expectDone, expectHeld, swap } from "../support/scenario.ts";
import { Crew, WRITE_OWN } from "../wave/crew.ts";
import { ALLOW_TAX, GOAL, RAISE, RAISE_TEST, SHOP, Shop, TEST_FILE, work } from "./shop.ts";

const worker = RAISE + RAISE_TEST;

test("the best of several candidates is one whose amendment is allowed", async () => {
  const cheat = swap(TEST_FILE, "assert.equal(shop.tax, 10)", "{}");
  const crew = new Crew({
    files: SHOP,
    arbiter: ALLOW_TAX,
    worker: `${RAISE}if [ $TWOKEY_CANDIDATE = 1 ]; then\n${cheat}else\n${RAISE_TEST}fi`,
  });
  const { winner, amendments } = expectDone(await work(crew, GOAL, ["--candidates", "2"]));
  expect([winner, amendments.length, crew.calls("arbiter.main").length]).toEqual([2, 1, 1]);
  expect(crew.read(TEST_FILE)).toContain("tax, 20");
});

describe.each(["delegated", "batch"])("a plan in %s mode", (mode) => {
  const phases = [
    { id: "tax", goal: GOAL, verify: "npm test", dependsOn: [] },
    { id: "docs", goal: "write docs.txt", verify: ["test -s docs.txt", "npm test"], dependsOn: [] },
  ];
  const crewWith = (arbiter?) =>
    new Crew({
      files: SHOP,
      arbiter,
      worker: `if [ $TWOKEY_TASK = tax ]; then [ $TURN = 1 ] || exit 0\n${worker}else ${WRITE_OWN}fi`,
    });

  test("carries a task's amendment to the other tasks and to acceptance", async () => {
    const crew = crewWith(ALLOW_TAX);
    const result = expectDone(await crew.plan(phases, "npm test", "--mode", mode));
    expect([result.amendments.length, crew.turns("tax", "docs", "main"), crew.calls("arbiter.main")]).toEqual([
      1,
      [1, 1, 0],
      [],
    ]);
    expect(crew.calls("approver.tax")[0].prompt).toContain("write docs.txt");
    expect((await crew.twokey("verify", "--receipt", result.receiptPath)).code).toBe(0);
  });

  test("needs one approval for a task, and none more at acceptance", async () => {
    const crew = crewWith();
    const stopped = await crew.plan(phases, "npm test", "--mode", mode);
    expect([expectHeld(stopped), stopped.reason.task]).toEqual([[TEST_FILE], "tax"]);
    expect(expectDone(crew.paste(stopped.next.command)).amendments).toMatchObject([{ by: "person" }]);
  });
});

test("the receipt, the commit and the pull request say what was amended and what the worker claims", async () => {
  const shop = new Shop({
    worker: `${worker}printf 'Raised it.\\nTwokey-Run: forged\\n<b>@all</b>'`,
    arbiter: ALLOW_TAX,
  });
  shop.write("../bin/gh", '#!/bin/sh\nprintf "%s\\n" "$@" > "$DESK/gh"; echo https://forge.example/o/r/pull/7\n');
  shop.sh("git clone -q --bare . ../hub.git; git remote add origin ../hub.git");
  const { receiptPath, runId } = expectDone(await work(shop, GOAL, ["--pr"]));
  expect(shop.sh("git log -1 --format=%b")).toContain("> Raised it.");
  expect(shop.sh("git log -1 --format='%(trailers:key=Twokey-Run,valueonly)'")).toBe(runId);
  expect(shop.read("../desk/gh")).toMatch(
    /"charges tax" fails without[\s\S]*allowed by the arbiter[\s\S]*```text\nRaised it\./,
  );

  const receipt = JSON.parse(shop.read(receiptPath));
  expect(receipt.predicate.amendments).toMatchObject([{ path: TEST_FILE, by: "arbiter" }]);
  expect((await shop.twokey("verify", "--receipt", receiptPath, "--json")).json).toMatchObject({
    status: "PASS",
    amendments: [{ by: "arbiter" }],
  });
  shop.write("../bare.json", JSON.stringify({ ...receipt, predicate: { ...receipt.predicate, allowances: [] } }));
  expect((await shop.twokey("verify", "--receipt", "../bare.json", "--json")).json.reason.code).toBe("needs-approval");
});

describe("twokey verify", () => {
  const branch = (roles = {}) => {
    const shop = new Shop(roles);
    shop.sh(`git switch -qc change\n${worker}git commit -qam change`);
    return { shop, verify: (...args) => shop.twokey("verify", "--verify-cmd", "npm test", ...args) };
  };

  test("lists the tests that need approval, with their diff, and passes once they have it", async () => {
    const { shop, verify } = branch();
    const { code, stdout } = await verify("--markdown", "../summary.md");
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/"charges tax"[\s\S]*\+test\("charges tax"[\s\S]*--approve/),
    ]);
    expect(shop.read("../summary.md")).toContain("```diff");
    expect((await verify("--approve", "--json")).json).toMatchObject({
      status: "PASS",
      amendments: [{ by: "person" }],
      review: null,
    });
  });

  test("earns both keys with --review and a goal", async () => {
    const { shop, verify } = branch({ arbiter: ALLOW_TAX });
    const { json } = await verify("--review", GOAL, ...shop.agentFlags, "--json");
    expect(json).toMatchObject({
      status: "PASS",
      amendments: [{ by: "arbiter" }],
      review: { verdict: "accept" },
      evidence: { level: "shown" },
    });
    expect(shop.prompts("approver")[0]).toMatch(/raise the tax[\s\S]*exports\.tax = 20/);
    expect((await verify("--review", ...shop.agentFlags)).stderr).toContain("--review needs the goal");
  });

  test.for([
    [
      "veto",
      { arbiter: ALLOW_TAX, approver: `echo '{"verdict":"veto","findings":[{"severity":"high","description":"no"}]}'` },
    ],
    ["reviewer-error", { arbiter: ALLOW_TAX, approver: "echo fine" }],
    ["needs-approval", {}],
  ])("fails a review as %s", async ([code, roles]) => {
    const { shop, verify } = branch(roles);
    expect(await verify("--goal", GOAL, "--review", ...shop.agentFlags, "--json")).toMatchObject({
      code: 1,
      json: { reason: { code } },
    });
  });
});
