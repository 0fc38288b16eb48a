import fs from "node:fs";
import { expect, test } from "vitest";
import { heldOutBytes } from "../src/compile.ts";
import {
  compileContract,
  contractSchema,
  contractText,
  hashContract,
  planSchema,
  readContractText,
} from "../src/index.ts";

const read = (text) => readContractText(text, "c.yml");
const hashOf = (text) => hashContract(compileContract(read(text)));
const PLAIN = "goal: fix it\nchecks:\n  - run: npm test\nprotect: [data]\n";

test.for([
  '\uFEFF# mine\r\n---\r\nprotect:\r\n- "./data/"\r\nchecks: npm test\r\ngoal: >\r\n  fix it\r\n',
  '{\n\t// mine\n\t"checks": { "kind": "command", "run": "npm test" }, /* "x" */\n\t"goal": "fix it", "protect": "data", "setup": null,\n}',
  "```yaml\ngoal:\u00a0fix it\nchecks: [npm test]\nprotect: data\nrubric:\n```\n",
  `version: 1\n$schema: x\n${PLAIN}gates: review\nreview: Normal\nquorum: 1\nadversarial: No\nfiles: []\nprobePolicy: { append: true }`,
])("%j has the hash of the plain spelling", (text) => {
  expect(hashOf(text)).toBe(hashOf(PLAIN));
});

test("what looks like a number or a keyword is text, but for the keys that take one", () => {
  const { checks } = compileContract(
    read(
      "goal: 1.10\nchecks:\n- true\n- { kind: probe, file: a, before: 007, after: null }\n- { kind: Metric, run: b, max: '1_000' }",
    ),
  );
  expect(checks).toEqual([
    { kind: "command", run: "true" },
    { kind: "probe", file: "a", before: "007", after: "null", run: "true" },
    { kind: "metric", run: "b", max: 1000 },
  ]);
});

test("a contract with every part is written as a file that reads back to it", () => {
  const source = {
    goal: "two\nlines",
    criteria: ["first", { id: "fast", text: "no" }],
    checks: [
      { run: "a", covers: "C1" },
      { kind: "smoke", run: "b" },
      { kind: "artifact", path: "c" },
      { kind: "metric", run: "d", min: -1.5 },
      { kind: "probe", file: "e", before: " x\n", after: "" },
    ],
    files: [
      { path: "t/a", content: "  indented\n\u00a0key:\u00a0x\n\n" },
      { path: "t/empty", content: "" },
    ],
    holdout: [{ path: "h/a", content: "AP8NCg==", encoding: "base64", executable: true }],
    ...{ holdoutRun: "null", rubric: "~", build: "make", inPlace: false, env: "KEY", unprotect: "*.old" },
    ...{ gates: ["a", { name: "b", rubric: "safe" }], review: "rigorous", quorum: 3, adversarial: true },
    ...{ waive: ["ends-process", { tripwire: "senses-runner", path: "src" }], probePolicy: { inconclusive: "flag" } },
    setup: "npm ci",
  };
  const contract = compileContract(source);
  expect(compileContract(read(contractText(contract, heldOutBytes(source))))).toEqual(contract);
});

test.for([
  ["", "c.yml is empty"],
  ["goal: x\ncheks: a", 'c.yml:2: "cheks" is not a key of a contract; did you mean "checks"?'],
  ["goal: x", "c.yml:1: checks is missing"],
  [
    "checks:\n  - run: a\n  - kind: metric\n    run: b\n    mx: 3",
    'c.yml:5: "mx" is not a key of checks[1]; did you mean "max"?',
  ],
  ["checks:\n  - kind: metrics", 'c.yml:2: there is no check of the kind "metrics"; did you mean "metric"?'],
  ["checks:\n  kind: metric\n  run: b\n  max: fast", 'c.yml:4: checks.max cannot be "fast"; give a number'],
  ["checks:\n  - { kind: metric, run: b }", "c.yml:2: a metric has no bound"],
  ["checks: a\nsetup: [a, b]", 'c.yml:2: setup cannot be ["a","b"]; give text'],
  ["checks: a\n\nfiles:\n  - path: ../x\n    content: y", 'c.yml:4: "../x" is not a path inside this folder'],
  ["checks: a\nfiles: { path: .git/hooks/x, content: y }", "is not a path inside this folder"],
  ["criteria: [one]\nchecks:\n  - run: a\n    covers: C2", 'c.yml:4: no criterion has the id "C2"; did you mean "C1"?'],
  ["checks: a\nwaive: exits", 'c.yml:2: waive cannot be "exits"; give disarms-assertions'],
  ["checks: a\ngates: [x, x]", 'c.yml:2: gates has "x" twice'],
  ["checks: a\nchecks: b", "c.yml:2: Map keys must be unique"],
  ["checks: a\nversion: 2", "c.yml:2: the contract is of version 2, and this twokey reads version 1; upgrade twokey"],
  ["- npm test", "c.yml:1: the contract cannot be"],
])("the fault in %j is named", ([text, message]) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ["contract.schema.json", contractSchema],
  ["plan.schema.json", planSchema],
])("the published %s is the one that the code enforces", (name, schema) => {
  const file = new URL(`../${name}`, import.meta.url);
  if (process.env.UPDATE_DOCS) fs.writeFileSync(file, `${JSON.stringify(schema(), null, 2)}\n`);
  expect(JSON.parse(fs.readFileSync(file, "utf8")), "run `npm run docs`").toEqual(schema());
});
