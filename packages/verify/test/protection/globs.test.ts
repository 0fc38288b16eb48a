import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { anyGlob } from "../../../contract/src/plan/glob-index.ts";

const joined = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
const GLOB = joined(
  "a",
  "b",
  "é",
  "a/",
  "./",
  ".",
  "*",
  "/**",
  "**/",
  "?",
  "{a,b/}",
  "{,a}",
  "[ab]",
  "(a)?",
  "|",
  "!",
  "+",
  "\\[",
);
const FILE = joined("a", "b", "é", "a/a", "b/b", ".a", "[", "+");

test("the index of globs matches what the library matches", () => {
  const compile = (globs) => picomatch(globs, { dot: true });
  let matches = 0;
  const property = fc.property(fc.array(GLOB, { maxLength: 3 }), fc.array(FILE, { minLength: 8 }), (globs, files) => {
    const expected = files.filter((file) => compile(globs)(file));
    matches += expected.length;
    expect(files.filter(anyGlob(globs, compile))).toEqual(expected);
  });
  fc.assert(property, { seed: 9, numRuns: 500 });
  expect(matches).toBeGreaterThan(100);
});
