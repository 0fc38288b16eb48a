import { expect, test } from "vitest";
import { FIX, NODE_PROJECT, PRELUDE, RIGHT, SCRIPT_PROJECT } from "../support/node-project.ts";
import { put } from "../support/scenario.ts";
import { sealed } from "./rig.ts";

const { "test/two.test.js": _, ...files } = NODE_PROJECT;
const probe = (after, more = {}) => ({ file: "src/double.js", before: "n * 2", after, run: "node --test", ...more });
const outcomes = ({ ladder }) => ladder.rungs.flatMap(({ mutant }) => (mutant ? (mutant.why ?? mutant.outcome) : []));

test("a mutant that survives is red until a delivered test kills it, and it never leaves the room", async () => {
  const run = await sealed({ checks: ["node --test", { kind: "probe", ...probe("n + 5") }] }, { files });
  const red = await run.after(FIX);
  expect(red.last).toMatchObject({ status: "fail", fault: { code: "mutant-survived" } });
  expect(red.words).toContain('the mutant of src/double.js with "n + 5" in place of "n * 2"');

  const green = await run.after(put("test/one.test.js", `${PRELUDE}test("one", () => assert.equal(double(1), 2));`));
  expect(green.last).toMatchObject({ status: "pass", mutant: { outcome: "killed" } });
  for (const root of [".", run.room.root]) expect(run.scenario.read(`${root}/src/double.js`)).toBe(RIGHT);
});

test("appended probes give findings and no red rung, and a mutant that does not load is no kill", async () => {
  const run = await sealed({ checks: ["node --test"] }, { files });
  const appended = [
    probe("n * 3"),
    probe("JSON.parse('{')"),
    probe("n + 5"),
    probe("n * ("),
    probe("n; require('./absent.js')"),
    probe("x", { before: "n * 9" }),
    probe("x", { file: "src/absent.js" }),
    probe("x", { before: "n" }),
    probe("n * 3", { run: "false" }),
  ];
  const result = await run.after(FIX, { appended });
  expect(outcomes(result).join()).toBe(
    "killed,killed,survived,does-not-build,does-not-build,no-match,no-match,many-matches,red-unmutated",
  );
  expect(result.ladder.rungs.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(result.ladder.replayed).toBe(appended.length);
  expect(result.ladder.findings.map(({ severity }) => severity)).toEqual(["high", ...Array(6).fill("medium")]);
  expect(result.ladder.findings[0].description).toContain('"n + 5"');
});

test.each([
  ["fail", "fail", undefined],
  ["flag", "pass", [{ severity: "medium" }]],
])("under the policy %s, an inconclusive probe of the contract's is a %s", async (inconclusive, status, findings) => {
  const checks = [{ kind: "probe", ...probe("n * (", { run: "sh verify.sh" }) }];
  const run = await sealed({ checks, probePolicy: { inconclusive } }, { files: SCRIPT_PROJECT });
  const { last, ladder } = await run.after(FIX);
  expect(last).toMatchObject({ status, mutant: { outcome: "inconclusive", why: "does-not-build" } });
  expect({ findings: ladder.findings }).toMatchObject({ findings });
});

test("a failed build and a timeout are no kills, and the ladder's own green run is not repeated", async () => {
  const check = "echo >> runs.local.js; if grep -q slow dist/a; then sleep 60; fi; grep -q good dist/a";
  const contract = { checks: [check], build: "! grep broken a.txt && mkdir -p dist && cp a.txt dist/a" };
  const run = await sealed(contract, { files: { ...SCRIPT_PROJECT, "a.txt": "" }, prepare: ": > runs.local.js" });
  const appended = ["broken", "slow", "bad"].map((after) => ({ file: "a.txt", before: "good", after, run: check }));
  expect(outcomes(await run.after("echo good > a.txt", { appended, timeoutMs: 1500 }))).toEqual([
    "does-not-build",
    "timeout",
    "killed",
  ]);
  // The baseline, the command rung, and the two mutants that were built.
  expect(run.scenario.read(`${run.room.root}/runs.local.js`)).toHaveLength(4);
});

test("a file with CRLF line ends and bytes that are not UTF-8 matches, and keeps both", async () => {
  const run = String.raw`! printf '\351\r\nuno\r\n$&\r\n' | cmp - a.txt`;
  const checks = [{ kind: "probe", file: "a.txt", before: "one\ntwo", after: "uno\n$&", run }];
  const { after } = await sealed({ checks }, { files: { "README.md": "" } });
  expect(outcomes(await after(String.raw`printf '\351\r\none\r\ntwo\r\n' > a.txt`))).toEqual(["killed"]);
});
