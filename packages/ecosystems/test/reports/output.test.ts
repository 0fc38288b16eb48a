import { describe, expect, test } from "vitest";
import { counts, names, RECORDINGS, read, recording, reportOf, stdout } from "./recordings.ts";

const GREEN = [
  "node/20-tap-green",
  "node/24-spec-green",
  "mocha/spec-green",
  "jest/verbose-green",
  "vitest/4-verbose-green",
  "pytest/verbose-green",
  "pytest/silent-green",
  "unittest/verbose-green",
  "go/verbose-green",
  "cargo/default-green",
  "junit/pytest-green",
  "tap/bats-green",
];

/** The lines as `pnpm -r test` passes them on: prefixed, on one stream, without the blank ones. */
function throughPnpm(lines) {
  return stdout(...lines.filter(({ text }) => text !== "").map(({ text }) => `packages/a test: ${text}`));
}

describe("every recording reads the same", () => {
  const plain = RECORDINGS.filter((name) => !name.startsWith("workspace/"));
  const on = (stream, lines) => lines.filter((line) => line.stream === stream);

  test.each([
    ["with stdout first", (lines) => [...on("stdout", lines), ...on("stderr", lines)]],
    ["with stderr first", (lines) => [...on("stderr", lines), ...on("stdout", lines)]],
    ["with 2>&1", (lines) => stdout(...lines.map(({ text }) => text))],
    ["in colour, with CRLF", (lines) => lines.map((line) => ({ ...line, text: `\x1b[32m${line.text}\x1b[0m\r` }))],
    ["through pnpm", throughPnpm],
  ])("%s", (_, change) => {
    const outline = (lines) =>
      read(lines).map((report) => ({
        ...report,
        tests: report.tests.map((test) => JSON.stringify(test)).sort(),
        silentFiles: report.silentFiles.map((file) => JSON.stringify(file)).sort(),
      }));
    for (const name of plain) expect.soft(outline(change(recording(name))), name).toEqual(outline(recording(name)));
  });

  test("in another folder", () => {
    for (const name of RECORDINGS) {
      const moved = recording(name).map((line) => ({
        ...line,
        text: line.text.replaceAll("/project", "/my (2)/room"),
      }));
      expect.soft(read(moved, "/my (2)/room"), name).toEqual(read(recording(name)));
    }
  });
});

test.each([
  ["a shell", (lines) => lines],
  ["pnpm", throughPnpm],
])("one runner after another, in %s, is counted as if each had run alone", (_, change) => {
  const totals = (reports) => {
    const sum = {};
    for (const { runner, counts } of reports) sum[runner] = (sum[runner] ?? 0) + counts.passed;
    return { sum, finished: reports.every((report) => report.finished) };
  };
  for (const first of GREEN) {
    for (const second of GREEN) {
      const together = read(change([...recording(first), ...recording(second)]));
      expect.soft(totals(together), `${first} && ${second}`).toEqual(totals([reportOf(first), reportOf(second)]));
    }
  }
});

test("invocations of one runner are summed, and are named only if all of them are", () => {
  const report = reportOf([...recording("pytest/verbose-red"), ...recording("pytest/quiet-green")]);
  expect(report).toMatchObject({ named: false, counts: counts(12, 2, 4) });
});

test.each([
  ["workspace/pnpm-green", counts(10, 0, 4), counts(5, 0, 2)],
  ["workspace/turbo-red", counts(6, 4, 4), counts(3, 2, 2)],
])("the interleaved packages of %s are read apart", (name, tap, mocha) => {
  const reports = read(recording(name));
  expect(reports).toMatchObject([
    { runner: "tap", named: true, finished: true, counts: tap },
    { runner: "mocha", named: true, finished: true, counts: mocha },
  ]);
  expect(names(reports[0], "passed", "failed").filter((test) => test === "math > nested > divides")).toHaveLength(2);
});

test("the project's folder is taken out of names, and a neighbour's is not", () => {
  const lines = stdout(
    "1..3",
    "ok 1 reads /project/a.json",
    "ok 2 reads file:///project/b.json",
    "ok 3 in /projects/c",
  );
  expect(names(reportOf(lines), "passed")).toEqual(["in /projects/c", "reads a.json", "reads b.json"]);
});

test("past the cap on names, tests are still counted", () => {
  const points = Array.from({ length: 100_050 }, (_, index) => ({ text: `ok ${index + 1} - a`, stream: "stdout" }));
  const report = reportOf([...stdout(`1..${points.length}`), ...points]);
  expect(report).toMatchObject({ named: false, finished: true, counts: counts(100_050, 0, 0) });
  expect(report.tests).toHaveLength(100_000);
});

test("a long name is cut", () => {
  expect(reportOf(stdout("1..1", `ok 1 - ${"a".repeat(60_000)}`)).tests[0].name).toHaveLength(300);
});
