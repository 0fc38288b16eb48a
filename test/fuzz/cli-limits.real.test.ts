import fs from "node:fs";
import { expect, test } from "vitest";
import { CLI, expectDone, Scenario } from "../support/scenario.ts";

async function refusalOf(app: Scenario, ...args: string[]) {
  const { code, stderr } = await app.twokey(...args);
  expect(code, stderr).toBe(2);
  return stderr;
}

test("a device without end, and a pipe without a writer, are refused wherever a file is read", async () => {
  const app = new Scenario({ files: {} });
  app.sh("mkfifo ../pipe");
  const run = ["run", ...app.agentFlags, "-d", "--verify-cmd", "true"];
  const commands = [
    [...run, "--goal-file"],
    ...["--contract", "--plan-file", "--cost-table"].map((flag) => [...run, "--goal", "do it all", flag]),
    ["verify", "--receipt"],
    ["wave", "launch", ...app.agentFlags, "-d"],
  ];
  for (const command of commands) {
    const [device, pipe] = await Promise.all(["/dev/zero", "../pipe"].map((file) => refusalOf(app, ...command, file)));
    expect(device).toContain("/dev/zero is larger than the limit of 4 MiB");
    expect(pipe).toContain("pipe is a pipe to which nothing wrote within the limit of 1 s");
  }
});

test("a pipe whose writer is slow is read like a file", () => {
  const app = new Scenario({ files: {} });
  const late = "(sleep 2; echo goal: it works; echo checks: my-check)";
  expect(app.sh(`${late} | '${process.execPath}' '${CLI}' contract show /dev/stdin`)).toContain("my-check");
});

test("held-out files that are too large, or too deep, are refused", async () => {
  const app = new Scenario({ files: { "../big/data": "", "../loop/a.test.js": "" } });
  fs.truncateSync(`${app.top}/big/data`, 300e6);
  fs.symlinkSync(".", `${app.top}/loop/again`);
  expect(await refusalOf(app, ...app.runArgs("true", "--holdout", "../big"))).toMatch(
    /big is past the limit of 32 MiB/,
  );
  expect(await refusalOf(app, ...app.runArgs("true", "--holdout", "../loop"))).toMatch(
    /loop is past the limit of 32 levels/,
  );
});

test("a note that is too long is refused, and the run can still be resumed", async () => {
  const app = new Scenario({ files: {}, worker: "[ $TURN = 2 ] && echo a > done" });
  await app.attempt("test -f done");
  expect(await refusalOf(app, "--resume", "last", "--note", "a".repeat(100_001))).toContain("limit is 100000");
  expectDone(await app.resume("--max-iterations", "2"));
});
