import assert from "node:assert/strict";
import test from "node:test";
import { slug } from "../src/slug.mjs";

test("a slug is the words of a title, joined by dashes", () => {
  assert.equal(slug("Hello, World!"), "hello-world");
});
