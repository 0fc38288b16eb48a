import { expect, test } from "vitest";
import { signsInSource } from "../src/read-source.ts";

test.for([
  "with f() as (a, b):\n    pass\n",
  "with f() as [a, b], g() as self.c:\n    pass\n",
  "with (\n    f() as a,  # why\n    g(x) as b,\n):\n    pass\n",
])("%j is parsed", async (text) => {
  expect(await signsInSource("a.py", text)).toEqual([]);
});

test("a comparison with a flag's word is no test's own value, and one with another word may be", async () => {
  const signs = (word) => signsInSource("a.js", `export const f = (x) => { if (x === '${word}') return 1; };`);
  expect([(await signs("true")).length, (await signs("alice")).length]).toEqual([0, 1]);
});

test("C library code may not exit with success, and a program may", async () => {
  const rules = async (text) => (await signsInSource("a.c", text)).map(({ rule }) => rule);
  expect(await rules("int f() { exit(0); }")).toEqual(["ends-process"]);
  expect(await rules("int f() { exit(1); /* exit(0) */ }")).toEqual([]);
  expect(await rules("void usage() { exit(0); }\nint main() { usage(); }")).toEqual([]);
});
