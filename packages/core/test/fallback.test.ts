import { expect, test } from "vitest";
import { chainOf } from "../src/schema/settings.ts";
import { isSelfReviewed } from "../src/views/status.ts";
import { ACCEPT, COMPLETED, CRASHED, GREEN, LIMITED, UNAUTHORIZED, UNREADABLE } from "./facts.ts";
import { prepared } from "./scripted-run.ts";

const MINUTE = 60_000;
const fallbacks = [{ harness: "two" }, { harness: "three" }];
const limitedFor = (run, minutes) => run.turn("0", { ...LIMITED, resetsAt: run.now + minutes * MINUTE });
const crashTwice = (run) => run.turn("0", CRASHED).turn("0", CRASHED);

test("each agent of the chain gets two tries, in order, and then the run stops", () => {
  const run = prepared({ fallbacks });
  const called = Array.from({ length: 6 }, () => [run.next.agent, run.turn("0", CRASHED)][0]);
  expect(called).toEqual([0, 0, 1, 1, 2, 2]);
  expect([run.stopReason.code, run.task.iterations]).toEqual(["harness-crash", 0]);
});

test("a dead agent is left alone until a resume", () => {
  const run = crashTwice(prepared({ fallbacks }))
    .fails("1")
    .after(600 * MINUTE)
    .fails("2");
  expect([run.next.agent, run.interrupt().resume().next.agent]).toEqual([1, 0]);
});

test("a short limit is waited out, even with a fallback at hand", () => {
  expect(limitedFor(prepared({ fallbacks }), 2).next).toMatchObject({ agent: 0, notBefore: 2 * MINUTE });
});

test("a long limit gives way at once, and the first choice comes back when it has lifted", () => {
  const run = limitedFor(prepared({ fallbacks }), 60);
  expect(run.next).toMatchObject({ agent: 1, notBefore: 0 });
  expect([run.after(59 * MINUTE).fails("1").next.agent, run.after(MINUTE).fails("2").next.agent]).toEqual([1, 0]);
});

test("a limit with no stated end is long the third time", () => {
  const run = prepared({ fallbacks });
  expect([1, 2, 3].map(() => run.turn("0", LIMITED).next.agent)).toEqual([0, 0, 1]);
  expect([run.after(MINUTE).fails("1").next.agent, run.after(5 * MINUTE).fails("2").next.agent]).toEqual([1, 0]);
});

test("when every agent is dead or limited, the run waits for the first limit to lift", () => {
  const run = limitedFor(limitedFor(crashTwice(prepared({ fallbacks })), 300), 30);
  expect(run.next).toMatchObject({ type: "work", agent: 2, notBefore: 30 * MINUTE });
});

test("a dead fallback does not stop a run whose first choice is only limited", () => {
  const run = crashTwice(limitedFor(prepared({ fallbacks: [{ harness: "two" }] }), 60));
  expect(run.next).toMatchObject({ type: "work", agent: 0, notBefore: 60 * MINUTE });
});

test("an outage is waited out for about an hour, at no iteration, and a resume waits afresh", () => {
  const run = prepared();
  while (run.next.type === "work" && run.now < 600 * MINUTE)
    run.after(Math.max(0, run.next.notBefore - run.now)).turn("0", { ...LIMITED, isOutage: true });
  expect([run.stopReason.code, run.task.iterations, Math.round(run.now / MINUTE)]).toEqual(["outage", 0, 66]);
  expect(run.interrupt().resume().next).toMatchObject({ type: "work", notBefore: 0 });
});

test("no outage stops a run while a fallback is only limited", () => {
  const run = prepared({ fallbacks: [{ harness: "two" }] });
  for (let call = 0; call < 60; call++)
    run.after(20 * MINUTE).turn("0", run.next.agent === 0 ? { ...LIMITED, isOutage: true } : LIMITED);
  expect(run.next.type).toBe("work");
});

test("a rejected key stops the run, whatever could take over", () => {
  expect(prepared({ fallbacks }).turn("0", UNAUTHORIZED).stopReason.code).toBe("auth");
});

test.each([
  ["on the worker's harness falls back too", "one", { type: "review", seats: [{ agent: 1 }] }],
  ["that was set apart does not", "other", { type: "stop", reason: { code: "reviewer-error" } }],
])("a reviewer %s", (_, harness, next) => {
  const run = prepared({ fallbacks, reviewer: { harness } }).passes("1");
  expect(run.review(CRASHED).review(UNREADABLE).review(CRASHED).next).toMatchObject(next);
});

test.each([
  [{ harness: "one" }, undefined, undefined, true],
  [{ harness: "two" }, undefined, undefined, false],
  [{ harness: "one", command: "other" }, undefined, undefined, false],
  [{ harness: "one", model: "big" }, "small-1", "big-1", false],
  [{ harness: "one", model: "alias" }, "small-1", "small-1", true],
  [{ harness: "two" }, "claude-sonnet-4-6-20260101[1m]", "anthropic/claude-sonnet-4.6", true],
])("the reviewer %j, where %s worked and %s reviewed, is the same model: %s", (reviewer, worked, reviewed, isSame) => {
  const run = prepared({ reviewer }).turn("1", COMPLETED, { model: worked }).verify(GREEN);
  expect(isSelfReviewed(run.state)).toBeUndefined();
  expect(isSelfReviewed(run.review(ACCEPT, { model: reviewed }).state)).toBe(isSame);
});

test("a fallback reviews without the worker's arguments", () => {
  const worker = { harness: "one", args: ["--allow-all"] };
  const chain = chainOf({ worker, reviewer: { harness: "one" }, fallbacks: [{ ...worker, model: "b" }] }, "approver");
  expect(chain).toEqual([{ harness: "one" }, { harness: "one", model: "b" }]);
});

test("a fallback that is the reviewer's model makes the review a self-review", () => {
  const run = crashTwice(prepared({ fallbacks, reviewer: { harness: "two" } }));
  expect(isSelfReviewed(run.passes("1").review(ACCEPT).state)).toBe(true);
});
