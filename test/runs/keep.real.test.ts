import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { CHECK, edit, project, runs } from "./project.ts";

test("a prune frees what old runs alone named, and the rest still diff, verify, undo and resume", async () => {
  // So many files go into one pack, of which only a part is garbage later.
  const app = project({
    worker: "head -c 2000000 /dev/urandom > big.bin",
    prepare: "mkdir many; for n in $(seq 1000); do echo $n > many/$n; done",
  });
  const old = expectDone(await app.run("test -s big.bin"));
  app.sh("rm big.bin many/1*");
  app.play("worker", edit("five"));
  const done = expectDone(await app.run(CHECK, "--candidates", "2"));
  app.play("worker", `if [ -e "$DESK/go" ]; then ${edit("two")} else :; fi`);
  const stopped = await app.attempt("grep TWO list.txt");
  expect((await runs(app, "prune", "--dry-run")).removed).toEqual([]);

  const planned = await runs(app, "prune", "--keep", "2", "--dry-run");
  expect([planned.removed, app.has(old.logPath)]).toEqual([[old.runId], true]);
  const { removed, before, after } = await runs(app, "prune", "--keep", "2");
  expect([removed, app.has(old.logPath)]).toEqual([[old.runId], false]);
  expect(before.snapshots - after.snapshots).toBeGreaterThan(2_000_000);
  expect(
    app.sh(`git --git-dir ${done.snapshots.gitDir} cat-file -t $(echo 1 | git hash-object --stdin) || echo gone`),
  ).toBe("gone");

  expect((await app.twokey("verify", "--receipt", done.receiptPath)).code).toBe(0);
  expect((await runs(app, "undo", done.runId)).outcome).toBe("undone");
  app.write("../desk/go", "");
  expect((await runs(app, "prune", "--older-than", "0s")).kept).toEqual([
    { runId: stopped.runId, reason: "unfinished" },
  ]);
  expectDone(await app.resume("--max-iterations", "2"));
  expect((await runs(app, "prune", "--all")).after.pools).toBeLessThan(20_000);
  expect(await runs(app, "list")).toEqual([]);
});

test("an export has each turn and no held-out test, and damage is noticed by it and by a cached list", async () => {
  const app = project({ worker: `if [ $TURN = 1 ]; then ${edit("five")} else ${edit("six")} fi` });
  app.write("../held/secret-case.sh", "echo hidden-expectation; grep -q SIX list.txt\n");
  const run = expectDone(await app.run(CHECK, "--holdout", "../held", "--holdout-cmd", "sh secret-case.sh"));
  const other = await app.attempt("false");
  await sleep(2100);
  const listed = await runs(app, "list");
  expect(app.read("../state/summaries.jsonl")).toContain(other.runId);
  expect(await runs(app, "list")).toEqual(listed);
  fs.writeFileSync(other.logPath, app.read(other.logPath).replace("double", "triple"));

  const { stdout, stderr, code } = await app.twokey("runs", "export");
  expect([code, stderr]).toEqual([0, expect.stringContaining(`run ${other.runId} is skipped`)]);
  const trajectory = JSON.parse(stdout);
  expect(trajectory).toMatchObject({ version: 1, runId: run.runId, outcome: { verified: true }, heldOutFiles: 1 });
  expect(trajectory.turns).toMatchObject([
    { iteration: 1, diff: expect.stringContaining("+FIVE"), reviews: [] },
    { iteration: 2, diff: expect.stringMatching(/\n FIVE\n-six\n\+SIX/), reviews: [{ verdict: "accept" }] },
  ]);
  expect(trajectory.sessions.map(({ role }) => role)).toEqual(["worker", "worker", "approver"]);
  expect(stdout).not.toMatch(/hidden-expectation|secret-case/);

  await sleep(2100);
  expect((await runs(app, "list"))[0].reason.code).toBe("log-damaged");
  app.write("../state/summaries.jsonl", app.read("../state/summaries.jsonl").replace('"DONE"', '"FAILED"'));
  expect((await runs(app, "list"))[1].status).toBe("DONE");
});
