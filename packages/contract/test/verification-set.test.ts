import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileContract, readContractText } from "../src/index.ts";

const FORMAT = "orchestrator-workflow-verification-set/v1";
const entry = (argv, rest = {}) => ({ kind: "command", name: "step", cwd: ".", argv, ...rest });
const textOf = (set) => JSON.stringify({ format: FORMAT, ...set }, null, 2);
const runsOf = (text) =>
  compileContract({ goal: "a goal", ...readContractText(text, "verify.json") }).checks.map(({ run }) => run);

const SET = textOf({
  preflight: entry(["lint", "."]),
  extras: [
    entry(["npm", "test"], { phase: "after_preflight", cwd: "./my app/" }),
    entry(["make"], { phase: "before_preflight", cwd: "./" }),
    entry(["make"], { phase: "after_preflight" }),
    entry(["A=b", "c=d"], { cwd: "-x" }),
  ],
});

test("the entries run in the order of their phases, each in its folder, and a repeat is kept", () => {
  expect(runsOf(SET)).toEqual(["make", "lint .", "cd 'my app' && npm test", "make # run 2", "cd ./-x && 'A=b' c=d"]);
});

test("a byte order mark and CRLF change nothing", () => {
  expect(runsOf(`\uFEFF${SET.replaceAll("\n", "\r\n")}`)).toEqual(runsOf(SET));
});

test("a shell gets every argument as it was written", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a1 '\"$`\\*;&|#~{}()<>!\n\té") });
  const holds = fc.property(fc.array(word, { minLength: 1 }), (words) => {
    const [run] = runsOf(textOf({ preflight: entry(["printf", "%s\\0", ...words]) }));
    expect(execFileSync("/bin/sh", ["-c", run], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(words);
  });
  fc.assert(holds, { seed: 7, numRuns: 40 });
});

test.for([
  [{ preflight: entry(["a"], { cwd: "a/../.." }) }, /verify.json:6: "a\/..\/.." is not a path inside/],
  [{ extras: [entry(["a"], { cwd: "/etc" })] }, /verify.json:7: .*not a path inside/],
  [{ preflight: entry([]) }, /verify.json:7: argv names no program/],
  [{ preflight: entry("npm test") }, /verify.json:7: preflight.argv cannot be/],
  [{ extras: [entry(["a"], { phase: "early" })] }, /verify.json:11: .*before_preflight/],
  [{ extra: [] }, /verify.json:3: "extra" is not a key of a verification set; did you mean "extras"/],
  [{ extras: [] }, /has no entry/],
  [{ format: FORMAT.replace("v1", "v2"), steps: [] }, /verify.json:2: .*set\/v2.*upgrade twokey/],
])("%j is refused", ([set, message]) => {
  expect(() => runsOf(textOf(set))).toThrow(message);
});
