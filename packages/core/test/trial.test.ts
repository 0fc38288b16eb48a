import { expect, test } from "vitest";
import { ACCEPT, BLOCKED, CANNOT_START, DIVERGENCE, RED_WITHOUT_TESTS, TIMEOUT, veto } from "./facts.ts";
import { prepared } from "./scripted-run.ts";

const onlyInPlace = (beforeWork) => ({ code: "only-green-in-place", beforeWork, divergence: DIVERGENCE });

test("a red baseline that shows no test is tried in place once, and work starts if it does no better", () => {
  const run = prepared({ baseline: [RED_WITHOUT_TESTS] }).tryInPlace();
  expect(run.fails("1", RED_WITHOUT_TESTS).next.type).toBe("work");
});

test.each([RED_WITHOUT_TESTS, CANNOT_START])(
  "a baseline with the fault $fault.code that does better in place stops the run, and is taken again on resume",
  (rung) => {
    const run = prepared({ baseline: [rung] }).tryInPlace(DIVERGENCE);
    expect(run.stopReason).toEqual(onlyInPlace(true));
    expect(run.stop().resume().next.type).toBe("prepare");
  },
);

test("a run about to stop red is tried in place, and a different result there is the reason given", () => {
  expect(prepared({ maxIterations: 1 }).fails("1").tryInPlace(DIVERGENCE).stopReason).toEqual(onlyInPlace(false));
});

test("each red tree gets a trial of its own", () => {
  const run = prepared({ maxIterations: 1 }).fails("1").tryInPlace(DIVERGENCE).stop();
  expect(run.resume({ maxIterations: 2 }).fails("2").next.type).toBe("try-in-place");
});

test.each([
  ["the checks already run in place", () => prepared({ maxIterations: 1, inPlace: true }).fails("1")],
  ["the checks are green", () => prepared({ maxIterations: 1 }).passes("1").review(veto("no"))],
  ["the checks timed out", () => prepared({ maxIterations: 1 }).fails("1", TIMEOUT)],
  ["the worker is blocked", () => prepared().turn("1", BLOCKED).review(ACCEPT)],
  ["the budget is used up", () => prepared({ budgetTimeMs: 1 }).turn("1").after(1).verify(RED_WITHOUT_TESTS)],
])("the run stops with no trial when %s", (_why, run) => {
  expect(run().next.type).toBe("stop");
});
