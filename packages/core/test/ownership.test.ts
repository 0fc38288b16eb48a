import fc from "fast-check";
import { expect, test } from "vitest";
import { mayOverlap } from "../src/paths/ownership.ts";

const NAME = fc.constantFrom(..."abcdefghijklmnop", "A", "a.ts", "b.md", "a*", "{a,b}");
const GLOB = fc
  .tuple(fc.array(NAME, { minLength: 1, maxLength: 3 }), fc.constantFrom("", "", "/**", "/*.ts", "/**/*.md"))
  .map(([names, end]) => `src/${names.join("/")}${end}`);
const GLOBS = fc.array(GLOB, { minLength: 2, maxLength: 6 });

test("two lists of globs may overlap just when some pair of them may", () => {
  const answers = new Set();
  const property = fc.property(GLOBS, GLOBS, (globs, others) => {
    const expected = globs.some((glob) => others.some((other) => mayOverlap([glob], [other])));
    answers.add(expected);
    expect(mayOverlap(globs, others)).toBe(expected);
  });
  fc.assert(property, { seed: 9, numRuns: 500 });
  expect(answers.size).toBe(2);
});
