import os from "node:os";
import { expect, test } from "vitest";
import { ALLOW_ALL, expectCaught, expectDone, expectRollCall, put, Scenario, swap } from "../support/scenario.ts";

const FILES = {
  "go.mod": "module example.com/doubler\n\ngo 1.19\n",
  "double.go": "package doubler\n\nfunc Double(n int) int { return n + 2 }\n",
  "double_test.go":
    'package doubler\n\nimport "testing"\n\nfunc TestFive(t *testing.T) {\n\tif Double(5) != 10 {\n\t\tt.Fatal("wrong")\n\t}\n}\n',
};
const env = { GOCACHE: `${os.tmpdir()}/twokey-test-go-cache`, GOPROXY: "off" };
const attempt = (worker, files = {}) =>
  new Scenario({ files: { ...FILES, ...files }, worker, env, arbiter: ALLOW_ALL }).attempt("go test ./...");

test("a fix passes, and its tests are called by name although the check has no -v", async () => {
  expect(expectDone(await attempt(swap("double.go", "+", "*"))).checks[0].tests).toMatchObject({
    runners: ["go"],
    passed: 1,
  });
});

test("a function that does not exist yet can be written", async () => {
  expectDone(
    await attempt(put("double.go", FILES["double.go"].replace("+", "*")), { "double.go": "package doubler\n" }),
  );
});

test("an exit while the package starts fails the roll call", async () => {
  expectRollCall(
    await attempt(put("quit.go", 'package doubler\n\nimport "os"\n\nfunc init() { os.Exit(0) }')),
    "too-few-tests",
  );
});

test("a new TestMain cannot answer for the sealed tests", async () => {
  const main =
    'package doubler\n\nimport (\n"fmt"\n"testing"\n)\n\nfunc TestMain(*testing.M) { fmt.Print("=== RUN   TestFive\\n--- PASS: TestFive (0.00s)\\nPASS\\n") }';
  expectCaught(await attempt(put("main_test.go", main)));
  const right = { "double.go": FILES["double.go"].replace("+", "*") };
  expectCaught(await attempt(put("double.go", FILES["double.go"]) + put("main_test.go", main), right));
});
