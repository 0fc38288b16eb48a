import { describe, expect, test } from "vitest";
import { counts, names, reportOf } from "./recordings.ts";

const SLOW = "math > is slow (2 ways) #1";
const JS = { broken: ["math > adds", "math > nested > divides"], sound: [SLOW, "stands alone", "trims"], skipped: 2 };
const JS_ONE_FILE = { ...JS, sound: [SLOW, "stands alone"] };
const PYTEST = {
  broken: ["TestMath > test_adds", "TestMath > test_parses[a - b]"],
  sound: ["TestMath > test_parses[c::d]", "test_alone", "test_setup", "test_teardown", "test_trims"],
  skipped: 2,
};
const UNITTEST = {
  broken: ["MathTest > test_adds", "MathTest > test_documented", "MathTest > test_each"],
  sound: ["MathTest > test_noisy", "TextTest > test_trims"],
  skipped: 2,
};
const GO = {
  broken: ["TestAdds", "TestTable", "TestTable > large"],
  sound: ["TestNoisy", "TestTable > small_one", "TestTrims"],
  skipped: 1,
};
const CARGO = {
  broken: ["doc-test > is", "tests > adds"],
  sound: ["doc-test > is", "tests > exits", "tests > panics", "trims"],
  skipped: 1,
};
const JVM = {
  broken: ["sample.MathTest > adds", "sample.MathTest > divides"],
  sound: ["sample.MathTest > trims"],
  skipped: 1,
};
const SMALL = { broken: ["adds"], sound: ["trims"], skipped: 1 };
const FLAT = { broken: ["math adds", "math nested divides"], skipped: 2 };

// Each sample has a red and a green recording. `broken` fails in the red one; `sound` passes in both.
describe.each([
  ["node/20-tap", "tap", "named", JS],
  ["node/22-tap", "tap", "named", JS],
  ["node/20-spec", "node:test", "named", JS],
  ["node/24-spec", "node:test", "named", JS],
  ["tap/bats", "tap", "named", SMALL],
  ["tap/tape", "tap", "named", { broken: ["math", "text"], sound: [], skipped: 0 }],
  ["tap/node-tap", "tap", "named", { broken: ["math", "math > adds"], sound: ["math > should be equal"], skipped: 0 }],
  ["mocha/tap", "tap", "named", { ...FLAT, sound: ["math is slow (2 ways) 1", "stands alone", "trims"] }],
  ["mocha/spec", "mocha", "named", JS],
  ["mocha/dot", "mocha", "counted", JS],
  ["mocha/list", "mocha", "counted", JS],
  ["jest/one", "jest", "named", JS_ONE_FILE],
  ["jest/29-one", "jest", "named", JS_ONE_FILE],
  ["jest/verbose", "jest", "named", JS],
  ["jest/many", "jest", "counted", JS],
  ["vitest/4-verbose", "vitest", "named", JS],
  ["vitest/2-verbose", "vitest", "named", JS],
  ["vitest/4-default", "vitest", "counted", JS],
  ["vitest/2-default", "vitest", "counted", JS],
  ["pytest/verbose", "pytest", "named", PYTEST],
  ["pytest/uncaptured", "pytest", "named", PYTEST],
  ["pytest/all", "pytest", "named", PYTEST],
  ["pytest/default", "pytest", "counted", PYTEST],
  ["pytest/quiet", "pytest", "counted", PYTEST],
  ["pytest/silent", "pytest", "counted", PYTEST],
  ["pytest/subtests", "pytest", "named", { broken: ["TestSub > test_each", "test_fixture"], sound: [], skipped: 0 }],
  ["unittest/verbose", "unittest", "named", UNITTEST],
  ["unittest/3.9-verbose", "unittest", "named", UNITTEST],
  ["unittest/default", "unittest", "counted", UNITTEST],
  ["go/verbose", "go", "named", GO],
  ["go/new-verbose", "go", "named", GO],
  ["go/json", "go", "named", GO],
  ["cargo/default", "cargo", "named", CARGO],
  ["cargo/serial", "cargo", "named", CARGO],
  ["cargo/quiet", "cargo", "counted", CARGO],
  ["cargo/nextest", "nextest", "named", { broken: ["sample > adds"], sound: ["sample > trims"], skipped: 1 }],
  ["bun/default", "bun", "named", { ...SMALL, broken: ["math > adds"] }],
  ["deno/default", "deno", "named", SMALL],
  ["ava/default", "ava", "named", SMALL],
  ["ctest/default", "ctest", "named", SMALL],
  ["junit/node-20", "junit", "named", JS],
  ["junit/vitest", "junit", "named", JS],
  ["junit/pytest", "junit", "named", PYTEST],
  ["junit/surefire", "junit", "named", JVM],
  ["junit/gradle", "junit", "named", JVM],
  ["junit/mocha", "junit", "named", { ...JS, broken: ["math > adds", "math nested > divides"] }],
  // jest-junit writes a todo as though it had passed.
  [
    "junit/jest",
    "junit",
    "named",
    { ...FLAT, sound: ["math is planned", "math is slow (2 ways) #1", "stands alone", "trims"], skipped: 1 },
  ],
])("%s", (sample, runner, detail, { broken, sound, skipped }) => {
  const named = detail === "named";

  test("a red run names its failures", () => {
    const report = reportOf(`${sample}-red`);
    expect(report).toMatchObject({ runner, named, finished: true });
    expect(report.counts).toEqual(counts(sound.length, broken.length, skipped));
    expect(names(report, "failed")).toEqual(broken);
    expect(names(report, "passed")).toEqual(named ? sound : []);
  });

  test("a green run passes the same tests", () => {
    const report = reportOf(`${sample}-green`);
    expect(report).toMatchObject({ runner, named, finished: true });
    expect(report.counts).toEqual(counts(sound.length + broken.length, 0, skipped));
    expect(names(report, "passed")).toEqual(named ? [...sound, ...broken].sort() : []);
    expect(report.silentFiles.filter((file) => file.status === "unloaded")).toEqual([]);
  });
});

test.each([
  ["tap/vitest-red", JS],
  ["mocha/color-red", JS],
  ["vitest/4-dot-red", JS],
  ["vitest/4-tree-red", JS],
  ["pytest/xdist-red", PYTEST],
  ["cargo/nocapture-red", CARGO],
])("%s counts every test and names the failures", (name, { broken, sound, skipped }) => {
  const report = reportOf(name);
  expect(report).toMatchObject({ finished: true, counts: counts(sound.length, broken.length, skipped) });
  expect(names(report, "failed")).toEqual(broken);
});

test.each([
  ["mocha/min-green", counts(5, 0, 2)],
  ["mocha/progress-green", counts(5, 0, 2)],
  ["node/20-tap-direct-green", counts(4, 0, 2)],
  ["node/20-spec-direct-green", counts(4, 0, 2)],
  ["cargo/nocapture-green", counts(6, 0, 1)],
])("%s is counted through what its tests print", (name, expected) => {
  expect(reportOf(name)).toMatchObject({ finished: true, counts: expected });
});

test.each([
  ["jest/verbose-green", "math > adds", "adds", "test/math.test.js"],
  ["jest/edge-green", "after > waits 100ms", "waits 100ms", "hooks.test.js"],
  ["vitest/4-edge-green", "after > waits 100ms", "waits 100ms", "hooks.test.js"],
  ["vitest/2-edge-green", "before > needs the hook", "needs the hook", "hooks.test.js"],
  ["pytest/verbose-green", "TestMath > test_parses[c::d]", "test_parses", "tests/test_math.py"],
  ["junit/pytest-green", "TestMath > test_parses[c::d]", "test_parses", "tests/test_math.py"],
  ["junit/mocha-green", "math > adds", "adds", "test/math.test.js"],
  ["unittest/3.9-verbose-green", "MathTest > test_adds", "test_adds", "tests/test_math.py"],
  ["go/verbose-green", "TestTable > small_one", "TestTable", undefined],
  ["cargo/default-green", "doc-test > is", "is", "src/lib.rs"],
])("%s gives a test its title and file", (recording, name, title, file) => {
  expect(reportOf(recording).tests).toContainEqual({ name, title, file, status: "passed" });
});

test("go without -v names its failures but counts nothing, since a green run would have nothing to count", () => {
  const report = reportOf("go/plain-failures");
  expect(report).toMatchObject({ named: false, finished: true, counts: counts(0, 0, 0) });
  expect(names(report, "failed")).toEqual(GO.broken);
  expect(reportOf("go/plain-green")).toMatchObject({ named: false, finished: true, counts: counts(0, 0, 0) });
});
