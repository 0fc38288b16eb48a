export const GOAL = "make parseList handle empty input";

export const SOURCE = "src/parse-list.js";
export const TEST = "test/parse-list.test.js";

export const FILES = {
  "package.json": '{ "name": "demo", "type": "module" }\n',
  [SOURCE]: `export function parseList(text) {
  return text.split(",").map(Number);
}
`,
  [TEST]: `import assert from "node:assert/strict";
import test from "node:test";
import { parseList } from "../src/parse-list.js";

test("reads numbers", () => assert.deepEqual(parseList("1,2,3"), [1, 2, 3]));
test("reads empty input as an empty list", () => assert.deepEqual(parseList(""), []));
`,
};
