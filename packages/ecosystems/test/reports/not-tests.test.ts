import { describe, expect, test } from "vitest";
import { counts, names, read, recording, reportOf, stdout } from "./recordings.ts";

const JS_FILE = "test/math.test.js";
const PYTHON_FILE = "tests/test_math.py";
const GO_PACKAGE = "example.com/sample/math";

describe("a file is not a test", () => {
  test.each([
    ["node/20-tap-unloaded", JS_FILE, 1],
    ["node/22-tap-unloaded", JS_FILE, 1],
    ["node/20-spec-unloaded", JS_FILE, 1],
    ["node/24-spec-unloaded", JS_FILE, 1],
    ["mocha/spec-unloaded", undefined, 0],
    ["mocha/9-unloaded", undefined, 0],
    ["jest/many-unloaded", JS_FILE, 1],
    ["jest/verbose-unloaded", JS_FILE, 1],
    ["vitest/2-default-unloaded", JS_FILE, 1],
    ["vitest/4-default-unloaded", JS_FILE, 1],
    ["vitest/4-verbose-unloaded", JS_FILE, 1],
    ["pytest/default-unloaded", PYTHON_FILE, 0],
    ["pytest/quiet-unloaded", PYTHON_FILE, 0],
    ["pytest/default-conftest", undefined, 0],
    ["unittest/default-unloaded", PYTHON_FILE, 1],
    ["unittest/verbose-unloaded", PYTHON_FILE, 1],
    ["unittest/3.9-verbose-unloaded", PYTHON_FILE, 1],
    ["go/verbose-unloaded", GO_PACKAGE, 1],
    ["go/verbose-setup-failed", GO_PACKAGE, 0],
    ["go/json-unloaded", GO_PACKAGE, 1],
    ["go/new-json-unloaded", GO_PACKAGE, 1],
    ["cargo/broken-test", undefined, 0],
    ["cargo/broken-unit", undefined, 0],
    ["junit/node-20-unloaded", JS_FILE, 1],
    ["junit/node-24-unloaded", JS_FILE, 1],
    ["junit/jest-unloaded", JS_FILE, 1],
    ["junit/vitest-unloaded", JS_FILE, 1],
    ["junit/pytest-unloaded", PYTHON_FILE, 0],
    ["junit/surefire-unloaded", undefined, 0],
    ["junit/gradle-unloaded", undefined, 0],
  ])("%s did not load", (name, file, passedElsewhere) => {
    const report = reportOf(name);
    expect(report.silentFiles.filter(({ status }) => status === "unloaded")).toEqual([{ file, status: "unloaded" }]);
    expect(report).toMatchObject({ finished: true, counts: counts(passedElsewhere, 0, 0) });
  });

  test.each([
    ["node/20-tap-exit-on-load", JS_FILE],
    ["node/22-tap-exit-on-load", JS_FILE],
    ["node/20-spec-exit-on-load", JS_FILE],
    ["node/24-spec-exit-on-load", JS_FILE],
    ["junit/node-20-exit-on-load", JS_FILE],
    ["junit/node-24-exit-on-load", JS_FILE],
    ["go/verbose-exit-on-load", GO_PACKAGE],
  ])("%s exited before its first test", (name, file) => {
    const report = reportOf(name);
    expect(report.silentFiles).toContainEqual({ file, status: "empty" });
    expect(report.counts).toEqual(counts(1, 0, 0));
  });

  test("but a test may be named like one", () => {
    expect(names(reportOf("node/20-tap-edge-green"), "passed")).toEqual(
      expect.arrayContaining(["/api/users", "index.js"]),
    );
    const pointPerFile = stdout("TAP version 13", "not ok 1 - test/a.js", "1..1");
    expect(reportOf(pointPerFile)).toMatchObject({ counts: counts(0, 1, 0), silentFiles: [] });
  });

  test("cargo check compiles tests that it will never run", () => {
    expect(read(recording("cargo/check-broken"))).toEqual([]);
  });
});

describe("hooks, teardowns and subtests are not counted on top of their tests", () => {
  const errors = ["test_setup", "test_teardown"];
  const hooked = ["hooked > needs the hook", "parent > child"];

  test.each([
    ["node/20-tap-edge-red", counts(2, 3, 1), [...hooked, "parent"].sort()],
    ["node/20-spec-edge-red", counts(2, 3, 1), hooked],
    ["node/24-spec-edge-red", counts(2, 3, 1), hooked],
    ["mocha/edge-red", counts(1, 1, 0), ["noisy > inner > second"]],
    ["jest/edge-red", counts(1, 2, 0), ["after > a > b", "before > needs the hook"]],
    ["vitest/2-edge-red", counts(1, 1, 1), ["after > a > b"]],
    ["vitest/4-edge-red", counts(1, 1, 1), ["after > a > b"]],
    ["junit/vitest-edge-red", counts(1, 1, 1), ["after > a > b"]],
    ["pytest/default-errors", counts(5, 2, 2), errors],
    ["pytest/verbose-errors", counts(5, 2, 2), errors],
    ["pytest/all-errors", counts(5, 2, 2), errors],
    ["junit/pytest-errors", counts(5, 2, 2), errors],
    ["pytest/subtests-default-red", counts(0, 2, 0), ["TestSub > test_each", "test_fixture"]],
    ["unittest/default-hook", counts(4, 0, 2), []],
    ["unittest/verbose-hook", counts(4, 0, 2), []],
    ["unittest/verbose-hook-skip", counts(4, 0, 2), []],
  ])("%s", (name, expected, failed) => {
    const report = reportOf(name);
    expect(report).toMatchObject({ counts: expected, silentFiles: [], finished: true });
    expect(names(report, "failed")).toEqual(failed);
  });
});

describe("where tests cannot be told from what surrounds them, they are counted and not named", () => {
  test("node's spec reporter draws suites and parent tests alike", () => {
    expect(reportOf("node/24-spec-edge-green")).toMatchObject({ named: false, counts: counts(5, 0, 1) });
  });

  test("mocha's suite titles are mixed with what the tests print", () => {
    expect(reportOf("mocha/edge-green")).toMatchObject({ named: false, counts: counts(3, 0, 0) });
  });

  test.each(["✔ connected (12ms)", "▶ connecting"])("%s, printed inside one of node's suites", (printed) => {
    const lines = recording("node/20-spec-green");
    lines.splice(lines.findIndex(({ text }) => text.includes("✔ adds")) + 1, 0, ...stdout(printed));
    expect(reportOf(lines)).toMatchObject({ named: false, finished: true, counts: counts(5, 0, 2) });
  });
});

test.each([
  [
    "verdicts",
    ["ok", "OK", "PASS", "FAIL", "FAILED", "not ok", "PASS test/a.js", "FAIL x", "Tests: 3 passed, 3 total"],
  ],
  ["a bundler", ["✓ 12 modules transformed.", "✓ built in 2s", "✔ done (12ms)", "▶ build"]],
  ["a checklist", ["", "", "  Checks", "    ✔ config", "    1) retry", "    - skipped", ""]],
  ["a linter", ["src/a.ts", "  1:1  error  no", "✖ 1 problem (1 error, 0 warnings)", "2 errors in 0.52s"]],
  ["a script", ["running 3 tests", "test config ... ok", "build (release) ... ok", "Ran 3 tests in 0.1s", "done"]],
  ["points without a plan", ["ok 1 - connected", "ok 2 - migrated"]],
  ["a plan without points", ["1..5"]],
  ["banners", ["=".repeat(70), "ERROR: deploy failed", "===== ERRORS =====", "--- FAIL: x"]],
  ["rustc", ["error: could not compile `sample` (lib) due to 1 previous error"]],
  ["other XML", ['<?xml version="1.0"?>', "<checkstyle/>"]],
])("the output of %s is no report", (_, lines) => {
  expect(read(stdout(...lines))).toEqual([]);
});
