import fs from "node:fs";
import { expect, test } from "vitest";
import { showRun } from "../../runs/src/index.ts";
import { ACCEPT, FIX, hangsAfter, usageOf } from "./fake-agent.ts";
import { afterEvent, interrupting, project, scratchFolder } from "./project.ts";
import { eventsIn, linesOf, plantLog, textOf } from "./stored-logs.ts";

const priced = (price) => ({ input: price, output: price, cacheRead: price, cacheWrite: price });

/** The run as `kill -9` would have left it, just after this event. */
function killedAfter(type, { logPath }) {
  const [home, count] = [scratchFolder(), eventsIn(logPath).findIndex((event) => event.type === type) + 1];
  plantLog(home, "aaaaaaaaaa", textOf(linesOf(logPath).slice(0, count)));
  return showRun({ id: "aaaa", cwd: "/" }, { home });
}

test("what a running call has used is on disk before it ends, and is counted once", async () => {
  const app = project({ worker: [hangsAfter()], streams: usageOf(700) });
  const result = await app.start({ host: interrupting(afterEvent("call.metered")) });
  const spend = { tokens: 700, calls: 1, unknownCalls: 0 };
  expect([result.spend, (await killedAfter("call.metered", result)).spend]).toMatchObject([spend, spend]);
});

test("under a time budget, the time of a running call is on disk too", async () => {
  const app = project({ worker: [hangsAfter()] });
  const result = await app.start({ budgetTimeMs: 100_000, host: interrupting(afterEvent("run.ticked")) });
  expect((await killedAfter("run.ticked", result)).elapsedMs).toBeGreaterThanOrEqual(1000);
});

test("a price from the table lets a budget in dollars cut a call short", async () => {
  const app = project({ worker: [hangsAfter()], streams: usageOf(2e6) });
  const result = await app.start({ budgetUsd: 5, costTable: { default: priced(3) } });
  expect(result).toMatchObject({ reason: { code: "budget", of: "usd" }, spend: { usd: 6 } });
});

test("an agent that knows its own cost is told what is left", async () => {
  const app = project({ worker: [(request) => ({ ...FIX(request), usage: usageOf(1, 2) })], reviewer: [ACCEPT] });
  await app.start({ budgetUsd: 5 });
  expect([app.worker.calls[0].maxCostUsd, app.reviewer.calls[0].maxCostUsd]).toEqual([5, 3]);
});

test("a budget in dollars is refused, before anything is stored, for an agent whose tokens have no price", async () => {
  const app = project();
  const host = { harness: () => ({ ...app.worker, reports: "tokens" }) };
  const worker = { harness: "worker", model: "big" };
  await expect(app.start({ host, worker, budgetUsd: 5, costTable: { small: priced(1) } })).rejects.toThrow(
    "a row for big",
  );
  expect([app.worker.calls, fs.existsSync(app.home)]).toEqual([[], false]);
});

test("a fallback that cannot run is named before any spend", async () => {
  const app = project();
  const harness = ({ harness }) => ({
    ...app.worker,
    diagnose: async () => (harness === "spare" ? "spare is missing" : undefined),
  });
  await expect(app.start({ host: { harness }, fallbacks: [{ harness: "spare" }] })).rejects.toThrow("spare is missing");
});
