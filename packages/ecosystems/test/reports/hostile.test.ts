import fc from "fast-check";
import { expect, test } from "vitest";
import { readJUnit } from "../../src/index.ts";
import { RECORDINGS, read, recording } from "./recordings.ts";

const OPTIONS = { seed: 20_240_611, numRuns: 500 };

// Random text alone would never get past the cues, so most lines are real ones: shuffled, cut and spliced.
const recordings = RECORDINGS.map(recording).filter((lines) => lines.length > 0);
const excerpt = fc
  .tuple(fc.constantFrom(...recordings), fc.nat(60), fc.nat(40))
  .map(([lines, start, length]) => lines.slice(start % lines.length).slice(0, length));
const mangled = fc
  .tuple(excerpt, fc.nat(30), fc.string({ unit: "binary" }))
  .map(([lines, at, noise]) => lines.map((line) => ({ ...line, text: line.text.slice(0, at) + noise })));
const random = fc.array(
  fc.record({ text: fc.string({ unit: "binary" }), stream: fc.constantFrom("stdout", "stderr") }),
);
const output = fc.array(fc.oneof(excerpt, excerpt, mangled, random), { maxLength: 12 }).map((parts) => parts.flat());

function expectConsistent(report) {
  for (const count of Object.values(report.counts)) expect(Number.isSafeInteger(count) && count >= 0).toBe(true);
  if (!report.named) return;
  for (const status of ["passed", "failed"]) {
    expect(report.tests.filter((test) => test.status === status)).toHaveLength(report.counts[status]);
  }
}

test("any output gives at most one consistent report for each runner", () => {
  const property = fc.property(output, (lines) => {
    const reports = read(lines);
    expect(new Set(reports.map((report) => report.runner)).size).toBe(reports.length);
    reports.forEach(expectConsistent);
  });
  fc.assert(property, OPTIONS);
});

test("any text after a JUnit root gives a consistent report", () => {
  const property = fc.property(output, (lines) => {
    expectConsistent(readJUnit(`<testsuites>${lines.map((line) => line.text).join("\n")}`, "/project"));
  });
  fc.assert(property, OPTIONS);
});
