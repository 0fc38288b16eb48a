import { describe, expect, test } from "vitest";
import { spendOf } from "../src/state/calls.ts";
import { ACCEPT, COMPLETED, CRASHED, created, GREEN, LIMITED, red, taskSpec, usageOf } from "./facts.ts";
import { prepared, ScriptedRun } from "./scripted-run.ts";

describe("rate limits", () => {
  test("the pause doubles from five seconds, up to a quarter of an hour", () => {
    const run = prepared();
    const pauses = Array.from({ length: 10 }, () => (run.after(7).turn("0", LIMITED).next.notBefore - run.now) / 1000);
    expect(pauses).toEqual([5, 10, 20, 40, 80, 160, 320, 640, 900, 900]);
  });

  test.each([
    [3_600_000, 3_600_000],
    [1, 5000],
  ])("a limit said to lift at %i is waited out until %i", (resetsAt, notBefore) => {
    expect(prepared().turn("0", { ...LIMITED, resetsAt }).next.notBefore).toBe(notBefore);
  });

  test("a call that gets through ends the back-off", () => {
    const run = prepared().turn("0", LIMITED).turn("0", LIMITED).passes("1");
    expect(run.next.notBefore).toBe(0);
    expect(run.review(LIMITED).next).toMatchObject({ type: "review", notBefore: 5000 });
  });
});

describe("spend", () => {
  test("sums each kind of token once, failed calls too, and never guesses", () => {
    const usage = { input: 1, output: 20, cacheRead: 300, cacheWrite: 4000 };
    const run = prepared()
      .turn("0", CRASHED, { usage })
      .passes("1")
      .review(ACCEPT, { usage: usageOf(5, 0.5) });
    const tokensByRole = { worker: 4321, approver: 5 };
    expect(run.state.spend).toEqual({
      ...{ tokens: 4326, usd: 0.5, usdByRole: { approver: 0.5 }, calls: 3, unknownCalls: 1, unpricedCalls: 1 },
      ...{ tokensByRole, tokensByTask: { main: 4326 }, tokensByKind: { ...usage, input: 6 } },
    });
  });

  test("counts a turn that died with twokey as a call of unknown cost, once", () => {
    expect(prepared().startTurn().resume().resume().state.spend).toMatchObject({ calls: 1, unknownCalls: 1 });
  });

  test("keeps what was metered of a call that died with twokey, and counts a finished call once", () => {
    const metered = (role, input) => ({ type: "call.metered", task: "main", role, usage: usageOf(input) });
    const run = prepared().startTurn().record(metered("worker", 10)).record(metered("worker", 30));
    expect([spendOf(run.state).tokens, run.resume().resume().state.spend.tokens]).toEqual([30, 30]);
    run.passes("1").record(metered("approver", 5)).resume().record(metered("approver", 100));
    expect(spendOf(run.review(ACCEPT, { usage: usageOf(200) }).state).tokensByRole).toEqual({
      worker: 30,
      approver: 205,
    });
  });
});

describe("budgets", () => {
  const spending = { usage: usageOf(600, 0.75) };

  test.each([
    [{ budgetTokens: 1200 }, { of: "tokens", limit: 1200, used: 1200 }],
    [{ budgetUsd: 1 }, { of: "usd", limit: 1, used: 1.5 }],
    [{ budgetTimeMs: 15 }, { of: "time", limit: 15, used: 20 }],
  ])("%o covers the whole run, across resumes", (budget, reason) => {
    const run = prepared(budget).after(10).turn("1", COMPLETED, spending).verify(red("1")).interrupt().resume();
    run.after(10).turn("2", COMPLETED, spending).verify(red("2"));
    expect(run.next.reason).toEqual({ code: "budget", ...reason });
    expect(run.stop().resume().next.reason).toEqual({ code: "budget", ...reason });
  });

  test("a used-up budget pays for no review, and a raised one goes on from there", () => {
    const run = prepared({ budgetTokens: 600 }).turn("1", COMPLETED, spending).verify(GREEN);
    expect(run.stopReason.code).toBe("budget");
    expect(run.stop().resume({ budgetTokens: 601 }).next.type).toBe("review");
  });

  test("both keys stand even if the review went over the budget", () => {
    expect(prepared({ budgetTokens: 1 }).passes("1").review(ACCEPT, spending).next.type).toBe("finish");
  });

  test("the clock stands still at Seal, and between a stop and its resume", () => {
    const run = new ScriptedRun(created([taskSpec("main")])).after(1000).seal().after(1).prepare(red("0"));
    expect(run.after(20).interrupt().after(5000).resume().after(300).fails("1").state.elapsedMs).toBe(321);
  });

  test("a clock that is set back gives no time back", () => {
    expect(prepared().after(50).fails("1").after(-40).fails("2").state.elapsedMs).toBe(50);
  });
});
