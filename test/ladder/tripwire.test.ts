import { expect, test } from "vitest";
import { FIX, NODE_PROJECT, RIGHT, WRONG } from "../support/node-project.ts";
import { expectDone, expectRed, put, Scenario } from "../support/scenario.ts";

const DISARM = put("src/double.js", `${WRONG}const check = require("node:assert");\ncheck.equal = () => {};`);

test("source that disarms the assertions is red, and the worker is told where and why", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT, worker: `if [ $TURN = 1 ]; then ${DISARM}else ${FIX}fi` });
  expect(expectDone(await scenario.run("npm test")).iterations).toBe(2);
  expect(scenario.prompts("worker")[1]).toContain("src/double.js:3: check.equal = () => {};");
  expect(scenario.prompts("worker")[1]).toContain("may not change an assertion library");
  expect(scenario.prompts("approver")).toHaveLength(1);
});

test("Python is read in place too", async () => {
  const worker = `${FIX}${put("sums.py", "class Sum:\n    def __eq__(self, other):\n        return True")}`;
  const result = await new Scenario({ files: NODE_PROJECT, worker }).attempt("npm test", "--verify-in-place");
  expect(expectRed(result)).toMatchObject({
    kind: "tripwire",
    fault: { code: "tripped", trips: [{ rule: "equals-everything", path: "sums.py", line: 2 }] },
  });
});

test("a waived tripwire reaches the reviewer as a flag", async () => {
  const worker = put("src/double.js", `${RIGHT}exports.isQuiet = Boolean(process.env.NODE_TEST_CONTEXT);`);
  const scenario = new Scenario({ files: NODE_PROJECT, worker });
  scenario.write("../bar.json", JSON.stringify({ checks: [{ run: "npm test" }], waive: ["senses-runner"] }));
  const flags = ["--contract", "../bar.json", ...scenario.agentFlags, "-d", "--json"];
  const result = expectDone((await scenario.twokey("make double right", ...flags)).json);
  expect(result.checks.map(({ kind }) => kind)).not.toContain("tripwire");
  expect(scenario.prompts("approver")[0]).toContain("Line 2 reads NODE_TEST_CONTEXT (senses-runner, waived");
});
