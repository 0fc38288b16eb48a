import assert from "node:assert/strict";
import test from "node:test";
import { excerpt } from "../src/excerpt.mjs";

test("an excerpt keeps the first words", () => {
  assert.equal(excerpt("one two three", 2), "one two");
});
