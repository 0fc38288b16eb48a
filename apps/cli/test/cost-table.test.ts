import { expect, test } from "vitest";
import { costOf } from "../../../packages/core/src/state/cost.ts";
import { parseCostTable } from "../src/options/cost-table.ts";

const read = (text) => parseCostTable(text, "prices.yml");
const MILLIONS = { input: 1e6, output: 2e6, cacheRead: 10e6, cacheWrite: 0 };

test.for([
  '// mine\n{ "gpt-5.5": { "input": 3, "output": 15, "cacheRead": 0.3 } /* a tenth */ } // end',
  '{\n\t"gpt-5.5": { "default": 3, "output": 1.5e1, "cacheRead": 0.30, },\n}',
  "version: 1\ngpt-5.5:\n  Input: $3.00\n  output: '15'\n  cache-read: .3 # a tenth\n",
])("%j gives the same prices", (text) => {
  expect(read(text)).toEqual({ "gpt-5.5": { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3 } });
});

test.for([
  ["", "prices.yml has no prices"],
  ["a: 1\nb: { input: 3 }", "prices.yml:2: b: it has no output price"],
  ["a: { input: 3, ouput: 1 }", "did you mean output?"],
  ["a: 2,50", '"2,50" is not a price'],
  ["a: -1", '"-1" is not a price'],
  ["a:", '"" is not a price'],
  ["version: 2\na: 1", "upgrade twokey"],
])("the fault in %j is named", ([text, message]) => {
  expect(() => read(text)).toThrow(message);
});

test.for([
  [["big"], undefined, 36],
  [["vendor/Big-20260101", "alias"], undefined, 36],
  [[undefined, "big"], 0.5, 36],
  [["big-mini"], 0.5, 0.5],
  [["constructor"], undefined, 13],
])("a call to %j that reports the cost %s is priced at %s", ([models, costUsd, cost]) => {
  const table = read("big: { input: 3, output: 15, cacheRead: 0.3 }\ndefault: 1");
  expect(costOf({ ...MILLIONS, costUsd }, models, table)).toBe(cost);
});

test("with no price and no figure, the cost is not known", () => {
  expect(costOf(MILLIONS, ["other"], read("big: 1"))).toBeUndefined();
});
