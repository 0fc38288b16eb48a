import { expect, test } from "vitest";
import { readOutput } from "../../../ecosystems/src/index.ts";
import { rollCall } from "../../src/roll-call/roll-call.ts";
import { owedReport } from "../../src/roll-call/test-files.ts";
import { sealedProject } from "../sealed-project.ts";

const FILES = { "test/a.test.js": 'test("doubles", f);', "test/kit.js": "" };
const tap = (...names) => [
  "TAP version 13",
  ...names.map((name, index) => `ok ${index + 1} - ${name}`),
  `1..${names.length}`,
];

/** The faults of a check that printed no report at Seal, and now exits 0 with these lines. */
async function faults(run, lines, files = {}) {
  const { bar } = await sealedProject(run, { ...FILES, ...files });
  const reader = readOutput("/project");
  for (const line of lines) reader.line(line, "stdout");
  const call = rollCall(await owedReport(bar, "type error"), reader.end(), { edits: [], plainScripts: new Set() });
  return call.faults.map(({ code }) => code);
}

test.for([
  [[], ["report-missing"]],
  [tap("/project/test/a.test.js", "other"), ["file-has-no-tests"]],
  [tap("/project/test/kit.js", "doubles"), []],
])("a runner that an earlier step kept from starting at Seal must be heard: %j", async ([lines, expected]) => {
  expect(await faults("tsc && node --test", lines)).toEqual(expected);
});

test.for([
  ["tsc && mocha > /dev/null", {}],
  ["tsc && mocha -R nyan", {}],
  ["tsc && mocha", { ".mocharc.yml": "reporter: nyan" }],
  ["tsc && jasmine", {}],
])("no report is asked of `%s` with %j", async ([run, files]) => {
  expect(await faults(run, [], files)).toEqual([]);
});
