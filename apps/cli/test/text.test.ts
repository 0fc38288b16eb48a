import { expect, test } from "vitest";
import { field } from "../src/terminal/text.ts";

const palette = (columns) => ({ dim: (text) => text, columns });
const SENTENCE = "one two three four five six seven eight";

test("on a terminal a field breaks between words and keeps its column, but not a line to paste", () => {
  expect(field("Next", [SENTENCE], palette(40), SENTENCE)).toEqual([
    "Next        one two three four five",
    "              six seven eight",
    `            ${SENTENCE}`,
  ]);
});

test("elsewhere no line is broken", () => {
  expect(field("Next", [SENTENCE], palette())).toEqual([`Next        ${SENTENCE}`]);
});
