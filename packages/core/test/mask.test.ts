import { expect, test } from "vitest";
import { maskVolatile } from "../src/text/mask-volatile.ts";

// Each row is a line, with `{this|that}` where two runs differ.
const runs = (line) => ["$1", "$2"].map((side) => maskVolatile(line.replace(/\{([^{|]*)\|([^}]*)\}/g, side)));

test.each([
  ["node:test", "✖ adds ({1.084416|12.5}ms)"],
  ["node:test", "  duration_ms: {0.968343|14}"],
  ["node:test", "ℹ duration_ms {78.605138|1102.3}"],
  ["node:test", "(node:{4127|88}) ExperimentalWarning: VM Modules"],
  ["node:test", "Error: ENOENT: no such file or directory, open '/tmp/parse-{Xk3fQa|b9ZZt1}/in.txt'"],
  ["node:test", "Error: connect ECONNREFUSED 127.0.0.1:{41873|39002}"],
  ["jest", "  ✕ adds{ (5 ms)|}"],
  ["jest", "FAIL test/math.test.js{| (5.214 s)}"],
  ["jest", "Time:        {0.241 s, estimated 1 s|1.3 s}"],
  ["jest", "Seed:        {-1482371|907}"],
  ["vitest", " ❯ test/math.test.js (6 tests | 2 failed | 2 skipped) {16ms|1203ms}"],
  ["vitest", "   Start at  {07:14:51|23:00:09}"],
  ["vitest", "   Duration  {501ms|1.20s} (transform {37|41}ms, setup 0ms, tests {18|9}ms)"],
  ["mocha", "  1 passing ({9ms|2s})"],
  ["mocha", "    ✔ is slow{ (44ms)|}"],
  ["pytest", "====== 2 failed, 5 passed in {0.06s|65.12s (0:01:05)} ======"],
  ["pytest", "self = <test_math.TestMath object at {0x7fd2a6e9e350|0x10b3c5d90}>"],
  ["pytest", "tmp_path = PosixPath('/tmp/pytest-of-user/pytest-{3|14}/test_reads0')"],
  ["pytest", "path = '/private/var/folders/zz/{k2_9/T/tmpab12cd_e|x81b/T/tmp0q9w8e7r}'"],
  ["pytest", "{[gw0] [ 11%]|[gw1] [100%]} FAILED tests/test_math.py::test_adds"],
  ["go", "--- FAIL: TestAdds ({0.00|1.25}s)"],
  ["go", "ok  \texample.com/sample/text\t{0.003s|(cached)}"],
  ["go", "ok  \texample.com/sample/idle\t{0.003s|(cached)} [no tests to run]"],
  ["go", "goroutine {22|7} [running]:"],
  ["go", "testing.tRunner({0xc000099380|0xc0001824e0}, 0x532110)"],
  ["go", '"Time":"2026-12-25T07:13:{07.71356761|59.1}Z","Output":"FAIL\\tsample/math\\t{0.011|1.2}s\\n"'],
  ["go", '"Action":"fail","Elapsed":{0|0.011}'],
  ["cargo", "    Finished `test` profile [unoptimized + debuginfo] target(s) in {0.01s|1m 02s}"],
  ["cargo", "     Running tests/text.rs (target/debug/deps/text-{99b2ea6793fb1989|e6daf73c296d6df0})"],
  ["cargo", "thread 'tests::adds' ({12938|407}) panicked at src/lib.rs:23:9:"],
  ["cargo", "test result: FAILED. 2 passed; 1 failed; finished in {0.00|3.41}s"],
  ["npm", "A complete log is in: /home/user/.npm/_logs/2026-12-{25T07_13_07_713|26T10_00_41_002}Z-debug-0.log"],
  [
    "a logger",
    "{1766646787713|1766650000001} request {3f2b8c1e-9a4d-4e6f-b1c2-7d8e9f0a1b2c|00000000-1111-4222-8333-444444444444}",
  ],
])("two runs of one failure read alike in %s: %s", (_source, line) => {
  const [first, second] = runs(line);
  expect(first).toBe(second);
});

test.each([
  "AssertionError: {3|4} == 5",
  "expected {0.30000000000000004|0.31} to be 0.3",
  "expected {1000000007|1000000009} to equal 998244353",
  "expected {1234567|7654321} to equal 0",
  "expected node {3|4} to be the root",
  "expected {0x1f|0x2f} to be 0xff",
  "expected '2026-12-{24|25}' to be a holiday",
  "expected status {404|500}",
  "    at parse (src/parse.js:{12:34|13:34})",
  "Tests:       {2 failed, 4|1 failed, 5} passed, 6 total",
  "====== {2|1} failed in 0.06s ======",
  "✖ {adds|divides} (1.084416ms)",
  "not ok {1|2} - parses",
  "  left: {-1|1}",
])("two different failures stay apart: %s", (line) => {
  const [first, second] = runs(line);
  expect(first).not.toBe(second);
});
