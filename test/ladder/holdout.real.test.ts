import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { FIX, NODE_PROJECT, PRELUDE } from "../support/node-project.ts";
import { put, Scenario } from "../support/scenario.ts";
import { sealed } from "./rig.ts";

const HELD = {
  path: "test/unseen.test.js",
  content: `${PRELUDE}test("unseen seven", () => assert.equal(double(7), 14));
test("unseen nine", () => assert.equal(double(9), 18));\n`,
};
const { "test/two.test.js": _, ...files } = NODE_PROJECT;
const source = (text) => put("src/double.js", `exports.double = (n) => ${text};`);
const holding = (more = {}, options = {}) =>
  sealed({ checks: ["node --test"], holdout: [HELD], ...more }, { files, ...options });
/** The files outside the store that hold the word, in their text or their name. */
const leaks = ({ scenario, state }) =>
  scenario.sh(
    `cd ${state}; grep -rl unseen rooms output ../project || :; find rooms output store/scratch -name '*unseen*'`,
  );

test("special-casing is red by a count alone, and a general fix is green", async () => {
  const run = await holding();
  expect(run.baseline.rungs[1].fault).toEqual({ code: "holdout-failed", count: 2 });

  const two = await run.after(source("(n === 5 ? 10 : 0)"));
  expect(two.words).toBe("2 held-out tests failed");
  expect(JSON.stringify([two.ladder, run.baseline])).not.toContain("unseen");
  expect(leaks(run)).toBe("");
  expect((await run.store.git(["cat-file", "blob", two.last.hiddenLog])).toString()).toContain("unseen seven");

  const twoAgain = await run.after(source("(n === 5 ? 10 : 1)"));
  const one = await run.after(source("(n < 8 ? n * 2 : 0)"));
  expect(twoAgain.last.signature).toBe(two.last.signature);
  expect(one.last.signature).not.toBe(two.last.signature);
  expect((await run.after(FIX)).steps).toEqual(["command pass", "holdout pass"]);
});

test("the worker's own file, folder or link at the path does not stand in for a held-out file", async () => {
  const held = { ...HELD, path: "extra/unseen.js" };
  const run = await holding({ checks: ["true"], holdout: [held], holdoutRun: "node --test extra/unseen.js" });
  for (const script of [
    "mkdir extra; : > extra/unseen.js",
    "mkdir -p extra/unseen.js; : > extra/unseen.js/a",
    "ln -s src extra",
  ])
    expect((await run.after(`rm -rf extra; ${script}`)).last.fault).toEqual({ code: "holdout-failed", count: 2 });
  expect((await run.after(FIX)).last.status).toBe("pass");
});

test.each(["node --test test/unseen.test.js", "node test/unseen.test.js"])(
  "under `%s`, a module that exits early or does not load is red",
  async (holdoutRun) => {
    const run = await holding({ checks: ["true"], holdoutRun }, { files: { "README.md": "" } });
    for (const text of ["process.exit(0);", "throw new Error();"]) {
      const { last } = await run.after(put("src/double.js", text));
      expect(last).toMatchObject({ kind: "holdout", status: "fail", signature: undefined });
      expect(JSON.stringify(last)).not.toContain("unseen");
    }
    expect((await run.after(FIX)).last).toMatchObject({ kind: "holdout", status: "pass" });
  },
);

test("a command that does not run the held-out tests stops the run before any agent is called", async () => {
  const scenario = new Scenario({ files, worker: FIX });
  scenario.write(`../held/${HELD.path}`, HELD.content);
  const result = await scenario.run("node --test test/double.test.js", "--holdout", "../held");
  expect(result.reason).toMatchObject({ code: "unevaluable", fault: { code: "holdout-not-run" } });
  expect(scenario.prompts("worker")).toEqual([]);
});

test("a chain that stops at its first red is given the benefit of the doubt until it is green", async () => {
  const chain = (next) => holding({ checks: [`node --test test/double.test.js && ${next}`] });
  const [deaf, hearing] = [await chain("true"), await chain("node --test >/dev/null")];
  for (const { baseline } of [deaf, hearing]) expect(baseline.rungs[1].fault.code).toBe("holdout-failed");
  expect((await deaf.after(FIX)).last).toMatchObject({ status: "error", fault: { code: "holdout-not-run" } });
  expect((await hearing.after(FIX)).last.status).toBe("pass");
});

test("nothing stays in the room or its caches after a timeout or Ctrl-C", async () => {
  const content = `echo unseen | tee node_modules/.cache/old node_modules/.cache/new node_modules/dep/unseen "$TMPDIR/x" out.txt
if [ -f src/hang ]; then echo "$TMPDIR" > "$(cat src/hang)"; sleep 60; fi`;
  const holdout = [
    { path: "held.sh", content },
    { path: ".env", content: "unseen" },
  ];
  const prepare =
    "mkdir -p node_modules/.cache node_modules/dep; echo mine | tee .env node_modules/.cache/old node_modules/dep/index.js";
  const run = await holding({ checks: ["true"], holdout, holdoutRun: "sh held.sh" }, { prepare });
  const mark = `${run.scenario.desk}/hanging`;

  const controller = new AbortController();
  const cancelled = run.after(`echo ${mark} > src/hang`, { signal: controller.signal });
  await vi.waitUntil(() => fs.existsSync(mark) && run.scenario.read(mark), { timeout: 30_000 });
  controller.abort();
  await expect(cancelled).rejects.toThrow();
  expect(leaks(run)).toBe("");
  expect(fs.existsSync(run.scenario.read(mark).trim())).toBe(false);

  expect((await run.after(":", { timeoutMs: 1500 })).last).toMatchObject({
    kind: "holdout",
    fault: { code: "timeout" },
  });
  expect(leaks(run)).toBe("");
  for (const file of [".env", "node_modules/dep/index.js"])
    expect(run.scenario.read(`${run.room.root}/${file}`)).toBe("mine\n");
});
