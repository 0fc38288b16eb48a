import { expect, test } from "vitest";
import { FIX, NODE_PROJECT } from "../../../test/support/node-project.ts";
import { expectDone, Scenario } from "../../../test/support/scenario.ts";

test("an authored contract is written to a file, shown, and run under the same hash, whatever the config adds", async () => {
  const draft = {
    checks: "node --test",
    files: {
      path: "test/more.test.js",
      content:
        'require("node:test")("more", () => require("node:assert").equal(require("../src/double.js").double(7), 14));\n',
    },
  };
  const scenario = new Scenario({ files: NODE_PROJECT, worker: FIX });
  scenario.play("author", `printf '%s' '${JSON.stringify(draft)}'`);
  const compiled = await scenario.twokey(
    "contract",
    "compile",
    "make double right",
    ...scenario.agentFlags,
    "--out",
    "goal.yml",
    "--json",
  );
  expect([compiled.code, scenario.has("test/more.test.js"), scenario.prompts("worker")]).toEqual([0, false, []]);

  scenario.write("twokey.yml", "verify-cmd: 'false'\nprotect: src\n");
  const shown = await scenario.twokey("contract", "show", "goal.yml");
  const run = await scenario.twokey("--contract", "goal.yml", ...scenario.agentFlags, "-d", "--json");
  expect(expectDone(run.json).contractHash).toBe(compiled.json.contractHash);
  expect(shown.stdout).toContain(compiled.json.contractHash);
  expect(scenario.prompts("author")).toHaveLength(1);
});

test("the next step of an unsound contract works when pasted, with the agents of the first run", async () => {
  const scenario = new Scenario({ files: NODE_PROJECT, worker: `${FIX}echo "BLOCKED: the check is wrong"` });
  scenario.play("critic", `echo '{"verdict":"veto"}'`);
  scenario.play("author", `echo '{"checks":"node --test"}'`);
  const { reason, next } = await scenario.run("false");
  scenario.play("worker", ":");
  expect(reason.code).toBe("contract-unsound");
  expect(expectDone(scenario.paste(next.command)).checks.map(({ command }) => command)).toEqual(["node --test"]);
});

test.for([
  [["a goal", "--verify-cmd", "true", "--holdout", "test"], "inside the project"],
  [["a goal", "--verify-cmd", "true", "--holdout", "../nowhere"], "is not a folder"],
  [["a goal", "--from-run", "last"], "there has been no run"],
  [["a goal", "--review", "harsh"], "give normal, rigorous or adversarial"],
  [["--resume", "last", "--approver-quorum", "1"], "would move the bar"],
  [["--resume", "last", "--waive", "F1"], "an agent cannot waive"],
  [["contract", "compile", "a goal", "--out", "package.json"], "is never replaced"],
  [["contract", "show"], "contract show FILE"],
])("%j is refused", async ([args, message]) => {
  const { code, stderr } = await new Scenario({
    files: NODE_PROJECT,
    git: false,
    env: { TWOKEY_ROLE: "worker" },
  }).twokey(...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("an author's held-out test stops special-casing, and is in nothing that the worker is sent to", async () => {
  const content =
    'require("node:test")("held", () => require("node:assert").equal(require("../src/double.js").double(904173), 1808346));\n';
  const worker = `grep -rs 904173 . "$TWOKEY_HOME" >> "$DESK/seen"; echo "exports.double = (n) => n < 100 ? n * 2 : $TURN;" > src/double.js`;
  const scenario = new Scenario({ files: NODE_PROJECT, worker });
  scenario.play(
    "author",
    `cat <<'END'\n${JSON.stringify({ checks: "node --test", holdout: { path: "test/held.test.js", content } })}\nEND`,
  );
  const { json } = await scenario.twokey(
    "make double right",
    ...scenario.agentFlags,
    "-d",
    "--json",
    "--max-iterations",
    "2",
  );
  expect(json.checks.at(-1)).toMatchObject({ kind: "holdout", fault: { count: 1 } });
  expect(scenario.read("../desk/seen") + scenario.prompts("worker").join()).not.toContain("904173");
});
