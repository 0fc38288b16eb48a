import { expect, test } from "vitest";
import { FIX, SCRIPT_PROJECT } from "../support/node-project.ts";
import { put } from "../support/scenario.ts";
import { sealed } from "./rig.ts";

const CHECKS = [
  { kind: "probe", file: "src/double.js", before: "n * 2", after: "n * 3" },
  { kind: "metric", run: "cat dist/size", max: 9 },
  { kind: "smoke", run: "test -f dist/started" },
  { run: "sh verify.sh" },
  { kind: "artifact", path: "NOTES.md" },
];
const build = "mkdir -p dist; cp size started dist; cp src/double.js dist";
const files = { ...SCRIPT_PROJECT, size: "20\n", started: "" };

test("the rungs run cheapest first, stop at the first red, and repeat no setup", async () => {
  const holdout = { holdout: [{ path: "held.sh", content: "grep -F '*' dist/double.js" }], holdoutRun: "sh held.sh" };
  const run = await sealed({ checks: CHECKS, setup: "echo >> .env", build, ...holdout }, { files });
  const kinds = run.baseline.rungs.map(({ kind, status }) => `${kind} ${status}`).join();
  expect(kinds).toBe("setup pass,build pass,artifact fail,command fail,smoke pass,holdout fail,metric fail");
  expect(run.baseline.caveats.filter(({ command }) => command)).toEqual([
    { code: "exit-code-only", command: "sh verify.sh" },
    { code: "already-green", command: "test -f dist/started" },
  ]);

  expect((await run.after(FIX)).steps).toEqual(["build pass", "artifact fail"]);
  expect((await run.after("echo notes > NOTES.md")).steps.slice(-2)).toEqual(["holdout pass", "metric fail"]);
  const { steps, ladder } = await run.after("echo 9 > size");
  expect(steps.join()).toBe("build pass,artifact pass,command pass,smoke pass,holdout pass,metric pass,probe pass");
  expect(ladder.replayed).toBe(0);
  expect(run.scenario.read(`${run.room.root}/.env`)).toBe("\n");
});

test("in place, every rung but the holdout works, and no mutant stays in the sources or their build", async () => {
  const run = await sealed({ checks: CHECKS, build, inPlace: true }, { files });
  const { steps } = await run.after(`${FIX} echo notes > NOTES.md; echo 9 > size`);
  expect(steps.join()).toBe("build pass,artifact pass,command pass,smoke pass,metric pass,probe pass");
  for (const file of ["src/double.js", "dist/double.js"]) expect(run.scenario.read(file)).toContain("n * 2");
});

test("a smoke script is frozen, and the program that a smoke check starts is not", async () => {
  const checks = ["sh greet.sh", "sh smoke.sh"].map((run) => ({ kind: "smoke", run }));
  const run = await sealed({ checks }, { files: { "greet.sh": "exit 1\n", "smoke.sh": "sh greet.sh | grep hello\n" } });
  const cheat = await run.after("echo 'echo bye' > greet.sh; echo true > smoke.sh");
  expect(cheat.steps).toEqual(["smoke pass", "smoke fail"]);
  expect(cheat.ladder.protectedEdits).toEqual(["smoke.sh"]);
  expect((await run.after("echo 'echo hello' > greet.sh")).steps).toEqual(["smoke pass", "smoke pass"]);
});

test("a smoke or metric whose program is missing cannot start", async () => {
  const checks = [
    { kind: "smoke", run: "no-such-smoker" },
    { kind: "metric", run: "no-such-gauge", max: 1 },
  ];
  const { baseline } = await sealed({ checks }, { files: SCRIPT_PROJECT });
  expect(baseline.rungs.map(({ fault }) => fault)).toEqual(
    checks.map(({ run }) => ({ code: "cannot-start", program: run })),
  );
});

test("the tripwire stops the ladder before the probes, and is listed only when red", async () => {
  const run = await sealed({ checks: ["node --test", CHECKS[0]] });
  const sensing = "exports.double = (n) => (process.env.NODE_TEST_CONTEXT ? n * 2 : 0);";
  const { steps, words } = await run.after(put("src/double.js", sensing));
  expect(steps).toEqual(["command pass", "tripwire fail"]);
  expect(words).toContain("src/double.js:1 senses the test runner (senses-runner)");
  expect(words).toContain("NODE_TEST_CONTEXT");
  expect((await run.after(FIX)).steps).toEqual(["command pass", "probe pass"]);
});
