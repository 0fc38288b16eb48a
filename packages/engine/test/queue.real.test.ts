import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { runQueue } from "../src/index.ts";
import { endsWith, FIX, hangsAfter, usageOf } from "./fake-agent.ts";
import { afterEvent, interrupting, project } from "./project.ts";

function night(parts) {
  const made = project(parts);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], { cwd: made.cwd })
      .toString()
      .trim();
  git("config", "user.name", "t");
  git("config", "user.email", "t@example.test");
  git("add", ".");
  git("commit", "-qm", "start");
  const queue = (goals, { concurrency, checks = ["sh check.sh"], host, ...settings } = {}) =>
    runQueue(
      {
        cwd: made.cwd,
        items: goals.map((goal) => ({ goal })),
        concurrency,
        contract: { checks },
        settings: { worker: { harness: "worker" }, reviewer: { harness: "reviewer" }, ...settings },
      },
      { home: made.home, harness: ({ harness }) => made[harness], ...host },
    );
  return { ...made, git, queue };
}

const outcomes = (entries) => entries.map(({ status, result }) => result?.reason?.code ?? status);

test("a lost login stops the queue, and the next night resumes the item that met it", async () => {
  const { queue } = night({ worker: [endsWith({ status: "unauthorized", detail: "logged out" }), FIX] });
  const first = await queue(["one", "two"]);
  expect(outcomes(first)).toEqual(["auth", "PENDING"]);
  const second = await queue(["one", "two"]);
  expect([outcomes(second), second[0].result.runId]).toEqual([["DONE", "DONE"], first[0].result.runId]);
});

test("items that use up the budget between them both stop for it, with the queue's figures", async () => {
  const { queue } = night({ worker: [hangsAfter(undefined, { usage: usageOf(600) })], streams: usageOf(600) });
  const entries = await queue(["one", "two", "three"], { concurrency: 2, budgetTokens: 1000 });
  const reason = { code: "budget", of: "tokens", limit: 1000, used: 1200 };
  expect(entries).toMatchObject([{ result: { reason } }, { result: { reason } }, { status: "PENDING" }]);
});

test("an item whose review uses up the budget still gets its branch", async () => {
  const { queue } = night();
  const entries = await queue(["one", "two"], { budgetTokens: 105 });
  expect(entries).toMatchObject([{ status: "DONE", branch: expect.any(String) }, { status: "PENDING" }]);
});

test("a check that is red only beside another item's is run again alone, and costs no turn", async () => {
  const { queue, scratch, worker } = night();
  const [port, refused] = [path.join(scratch, "port"), path.join(scratch, "refused")];
  // With the work done, the first to get the port keeps it until the other has been refused.
  const serve = `sh check.sh || exit; mkdir ${port} || { touch ${refused}; exit 1; }; until [ -e ${refused} ]; do sleep 0.05; done; sleep 1; rmdir ${port}`;
  const entries = await queue(["one", "two"], { concurrency: 2, checks: [serve] });
  expect([outcomes(entries), worker.calls.length]).toEqual([["DONE", "DONE"], 2]);
});

test("every item starts from the folder and the branch as the queue found them, also behind one that is resumed", async () => {
  const { queue, git, write, cwd } = night();
  const start = git("rev-parse", "HEAD");
  await queue(["one"], { host: interrupting(afterEvent("task.prepared")) });
  const goOnWorking = (_entry, item) => {
    if (item > 0) return;
    git("switch", "-qc", "elsewhere");
    git("commit", "-qm", "unrelated", "--allow-empty");
    write("check.sh", "half a (line");
  };
  const entries = await queue(["one", "two"], { host: { onItemEnd: goOnWorking } });
  expect(outcomes(entries)).toEqual(["DONE", "DONE"]);
  expect(entries.map(({ branch }) => git("rev-parse", `${branch}^`))).toEqual([start, start]);
  expect(fs.readFileSync(path.join(cwd, "check.sh"), "utf8")).toBe("half a (line");
});

test("an interrupt stops the item under way and starts no other", async () => {
  const { queue } = night({ worker: [hangsAfter()] });
  const entries = await queue(["one", "two"], { host: interrupting(afterEvent("turn.started")) });
  expect(outcomes(entries)).toEqual(["interrupted", "PENDING"]);
});

test("an item that is refused stops no other, and a fault that all meet is the request's", async () => {
  const { queue } = night();
  expect(await queue([" ", "two"])).toMatchObject([
    { status: "FAILED", error: expect.stringContaining("goal") },
    { status: "DONE" },
  ]);
  await expect(queue(["three", "four"], { maxIterations: -1 })).rejects.toThrow("maxIterations");
});
