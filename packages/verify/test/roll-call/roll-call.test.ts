import { expect, test } from "vitest";
import { rollCall } from "../../src/roll-call/roll-call.ts";

const report = (names, named = true) => ({
  runner: "any",
  tests: named ? names.map((name) => ({ name, title: name, status: "passed" })) : [],
  named,
  counts: { passed: names.length, failed: 0, skipped: 0 },
  silentFiles: [],
  finished: true,
});
const call = (before, after, edits = []) => rollCall([before], [after], { edits, plainScripts: new Set() });
const codes = ({ faults }) => faults.map(({ code }) => code);

test.for([
  ["double(3) is 5", "double(3) is 6"],
  ["stores f3047416-2aed at 08:44:43.025Z", "stores 9c1d77e0-b41f at 08:45:01.310Z"],
  ["test_upper[abc-ABC]", "test_upper[ABC-ABC]"],
])("a name that shows a value may change, and the reviewer is told: %s", ([from, to]) => {
  expect(call(report([from]), report([to]))).toMatchObject({
    faults: [],
    renamed: [{ from: { name: from }, to: { name: to } }],
  });
});

test("other words are another test", () => {
  expect(codes(call(report(["doubles 5"]), report(["loads 5"])))).toEqual(["tests-missing"]);
});

test("a numbered test is not made up for by the next number in another file", () => {
  const edits = [
    { path: "a.test.js", before: 'test("case 1", f)' },
    { path: "b.test.js", after: 'test("case 2", f)' },
  ];
  expect(codes(call(report(["case 1"]), report(["case 2"]), edits))).toEqual(["tests-missing"]);
});

test.for([true, false])("tests may be folded into a table that has as many cases (named: %s)", (named) => {
  const edits = [{ path: "a.test.js", before: 'it("five", f); it("two", g)', after: 'it.each(rows)("doubles %i", f)' }];
  const sealed = report(["five", "two"], named);
  expect(codes(call(sealed, report(["doubles 5", "doubles 2"], named), edits))).toEqual([]);
  expect(codes(call(sealed, report(["doubles 5"], named), edits))).toEqual([named ? "tests-missing" : "too-few-tests"]);
});

test("a title with an escaped quote may be renamed", () => {
  const edits = [{ path: "a.test.js", before: "it('doesn\\'t add', f)", after: "it('doubles', f)" }];
  expect(call(report(["doesn't add"]), report(["doubles"]), edits).renamed).toHaveLength(1);
});
