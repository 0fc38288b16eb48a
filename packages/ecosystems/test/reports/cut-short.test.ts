import { expect, test } from "vitest";
import { read, recording, reportOf, stdout } from "./recordings.ts";

test.each([
  "node/20-tap-exit",
  "node/20-tap-direct-exit",
  "node/20-spec-exit",
  "node/24-spec-exit",
  "node/20-spec-direct-exit",
  "tap/tape-exit",
  "jest/many-exit",
  "pytest/default-exit",
  "pytest/default-pytest-exit",
  "unittest/verbose-exit",
  "go/verbose-exit",
  "cargo/default-exit",
])("%s exits 0 without finishing", (name) => {
  expect(reportOf(name).finished).toBe(false);
});

test("mocha leaves no report when it is cut short, because its ticks could be anyone's", () => {
  expect(read(recording("mocha/spec-exit"))).toEqual([]);
});

test("vitest turns an exit into a failure, and is unfinished only without its totals", () => {
  expect(reportOf("vitest/4-default-exit")).toMatchObject({ finished: true, counts: { failed: 1 } });
  expect(reportOf(recording("vitest/4-default-green").slice(0, 8)).finished).toBe(false);
});

test.each([
  ["after some assertions", ["# math", "ok 1 adds", "# text", "ok 2 joins"], ["passed math", "failed text"]],
  ["before any assertion", ["# math", "ok 1 adds", "# text"], ["passed math", "failed text"]],
  ["in the first test", ["# math", "ok 1 adds"], ["failed math"]],
])("the tape test that was running has failed, when the process dies %s", (_, lines, results) => {
  const { tests } = reportOf(stdout("TAP version 13", ...lines));
  expect(tests.map(({ status, name }) => `${status} ${name}`)).toEqual(results);
});

test("a comment of node:test's is not a test, even as its last line", () => {
  const { tests } = reportOf(stdout("TAP version 13", "# starting", "# Subtest: adds", "ok 1 - adds", "# listening"));
  expect(tests).toMatchObject([{ name: "adds", status: "passed" }]);
});

test("a finished invocation does not excuse an earlier one", () => {
  expect(reportOf([...recording("tap/tape-exit"), ...recording("tap/tape-green")]).finished).toBe(false);
  expect(reportOf([...recording("pytest/default-exit"), ...recording("pytest/default-green")]).finished).toBe(false);
});

test.each([
  ["a plan first", ["1..2", "ok 1", "ok 2"], true],
  ["a plan last", ["ok 1 - a", "ok 2 - b", "1..2"], true],
  ["unnumbered points", ["ok - a", "ok - b", "1..2"], true],
  ["a stray ok", ["1..2", "ok 1", "ok", "ok 2"], true],
  ["nothing to run", ["TAP version 13", "1..0 # SKIP no database"], true],
  ["no plan", ["TAP version 13", "ok 1"], false],
  ["too few points", ["1..3", "ok 1", "ok 2"], false],
  ["too many points", ["1..1", "ok 1", "not ok 2"], false],
  ["a bail-out", ["TAP version 13", "ok 1", "Bail out! no database", "1..1"], false],
])("TAP with %s", (_, lines, finished) => {
  expect(reportOf(stdout(...lines)).finished).toBe(finished);
});
