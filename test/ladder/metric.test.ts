import { expect, test } from "vitest";
import { LastNumber } from "../../packages/verify/src/rungs/last-number.ts";
import { sealed } from "./rig.ts";

test.each([
  ["p95: 99.5", 99.5],
  ["p99.9=12ms", 12],
  ["delta -3.5", -3.5],
  ["delta: \u22124", -4],
  ["range 10-20", 20],
  ["loss 1.5e-3", 0.0015],
  ["1,234,567.5 ops/s", 1234567.5],
  ["1_000 rows", 1000],
  ["run,3,45", 45],
  ["share .75.", 0.75],
  ["\x1b[32m87%\x1b[0m", 87],
  ["cost -$1,200", -1200],
  ['{"runs":10,"ms":4.25}\r\n\n', 4.25],
  ["took 42 ms at 2031-01-05T12:30:45.120Z", 42],
  ["took 42 ms\nSun Jan  5 12:30:45 UTC 2031", 42],
  ["42 at the 95th, on v20.1.0, 1.2.3, x86_64, utf-8, commit 3fa9c1d", 42],
  ["7\n=====", 7],
  ["p95 is fine", undefined],
  ["2031-01-05", undefined],
  ["p95:", Number.NaN],
  ["runs: 10\np95: \n", Number.NaN],
  ["runs: 10\np95: NaN ms", Number.NaN],
  ["runs: 10, p95: -Infinity", Number.NaN],
  ['{"runs":10,"ms":null}', Number.NaN],
  ["199,5 ms", Number.NaN],
  ["real 1m3.2s", Number.NaN],
])("the last number of %j is %s", (output, value) => {
  const last = new LastNumber();
  for (const line of output.split("\n")) last.add(line);
  expect(last.value).toBe(value);
});

test("a metric is held to both bounds and its exit code, and its script is frozen", async () => {
  const files = { "context.sh": "sh src/work.sh\n", "src/work.sh": "echo 500\n" };
  const run = await sealed({ checks: [{ kind: "metric", run: "sh context.sh", min: 0, max: 120 }] }, { files });
  expect(run.baseline.rungs[0]).toMatchObject({ status: "fail", value: 500 });
  const doing = (script) => run.after(`echo '${script}' > src/work.sh`);

  expect((await run.after("echo 'echo 1' > context.sh")).words).toBe(
    "`sh context.sh` measured 500, which is above 120",
  );
  expect((await doing("echo -1")).words).toMatch(/below 0$/);
  expect((await doing("echo 5; exit 3")).last.fault).toEqual({ code: "exit", exitCode: 3 });
  expect((await doing("echo p95:; echo 5 >&2")).last.fault).toEqual({ code: "no-number" });
  expect((await doing("echo done; echo 7 >&2")).last).toMatchObject({ status: "pass", value: 7 });
  expect((await doing("echo 3; yes padding | head -n 9000")).last.value).toBe(3);
  expect((await doing("echo 120; echo 999 >&2")).words).toBe("`sh context.sh` measured 120, which is within bounds");
});

test("a benchmark whose output is piped is frozen too, and a program that is measured is not", async () => {
  const checks = ["sh context.sh | tail -n 1", "sh list.sh | wc -l"].map((run) => ({ kind: "metric", run, max: 1 }));
  const { bar } = await sealed({ checks }, { files: { "context.sh": "echo 2\n", "list.sh": "echo\n" } });
  expect(["context.sh", "list.sh"].map(bar.protection.guardOf)).toEqual(["script", undefined]);
});
