import { describe, expect, test } from "vitest";
import {
  ACCEPT,
  BLOCKED,
  CANCELLED,
  CANNOT_START,
  COMMAND,
  CRASHED,
  FAILED_SETUP,
  GREEN,
  LIMITED,
  red,
  TIMED_OUT,
  TIMEOUT,
  UNAUTHORIZED,
  UNREADABLE,
  veto,
} from "./facts.ts";
import { prepared } from "./scripted-run.ts";

const failingOn = (digits) => [...digits].reduce((run, digit) => run.fails(digit), prepared());

describe("no diff", () => {
  test("a first turn that changes nothing stops the run, without running the red checks again", () => {
    expect(prepared().turn("0").stopReason).toEqual({ code: "no-diff", iteration: 1 });
  });

  test("so does an idle turn after a red one", () => {
    expect(prepared().fails("1").turn("1").stopReason).toEqual({ code: "no-diff", iteration: 2 });
  });

  test("an idle turn is judged when the checks were green from the start", () => {
    expect(
      prepared({ baseline: [GREEN] })
        .passes("0")
        .review(ACCEPT).next.type,
    ).toBe("finish");
  });

  test("a turn is not idle when it keeps what a crashed turn wrote", () => {
    expect(prepared().turn("1", CRASHED).fails("1").next.type).toBe("work");
  });

  test("a veto excuses one idle turn, and rewording it does not excuse a second", () => {
    const run = prepared().passes("1").review(veto("too narrow")).turn("1").review(veto("not general"));
    expect(run.next.type).toBe("work");
    expect(run.turn("1").review(veto("a special case")).stopReason).toEqual({ code: "no-diff", iteration: 3 });
  });

  test("another gate's veto excuses another, even in the same words", () => {
    const run = prepared({ gates: ["review", "security"] })
      .passes("1")
      .review(veto("no"));
    run.turn("1").review(veto("no"));
    expect(run.turn("1").review(ACCEPT).review(veto("no")).next.type).toBe("work");
    expect(run.turn("1").review(ACCEPT).review(veto("no")).stopReason.code).toBe("no-diff");
  });

  test("a change to the tree renews the excuse", () => {
    const run = prepared().passes("1").review(veto("no")).turn("1").review(veto("no"));
    expect(run.passes("2").review(veto("no")).turn("2").review(veto("no")).next.type).toBe("work");
  });
});

describe("repeated failure", () => {
  const same = red("a");

  test("the same failure on three different trees stops the run", () => {
    const run = prepared().fails("1", same).fails("2", same);
    expect(run.next.type).toBe("work");
    expect(run.fails("3", same).stopReason).toEqual({ code: "repeated-failure", command: COMMAND, times: 3 });
  });

  test("a different failure in between starts the count again", () => {
    expect(prepared().fails("1", same).fails("2", same).fails("3").fails("4", same).next.type).toBe("work");
  });

  test("vetoes of three different trees are not a repeated failure", () => {
    const run = ["1", "2", "3"].reduce((run, digit) => run.passes(digit).review(veto("no")), prepared());
    expect(run.next.type).toBe("work");
  });
});

describe("oscillation", () => {
  test.each([
    ["1212", 2],
    ["123123", 3],
    ["512341234", 4],
  ])("the trees %s are a cycle of %i", (digits, period) => {
    expect(failingOn(digits).stopReason).toEqual({ code: "oscillation", period });
  });

  test.each(["121", "1213", "12312"])("the trees %s are not a cycle yet", (digits) => {
    expect(failingOn(digits).next.type).toBe("work");
  });

  test("going back to a tree with the same failure throughout is a cycle, not a repeat", () => {
    const run = prepared().fails("1", red("a")).fails("2", red("a")).fails("1", red("a"));
    expect(run.stopReason).toEqual({ code: "oscillation", period: 2 });
  });
});

describe("a worker that gives no reply", () => {
  test.each([CRASHED, TIMED_OUT, LIMITED, CANCELLED])("a turn that is $status costs no iteration", (failure) => {
    expect(prepared().turn("0", failure).next).toMatchObject({ type: "work", iteration: 1 });
  });

  test("two failures in a row stop the run, also with a rate limit between them", () => {
    const run = prepared().turn("0", TIMED_OUT).turn("0", LIMITED).turn("0", CRASHED);
    expect(run.stopReason).toEqual({ code: "harness-crash", times: 2, failure: CRASHED });
  });

  test("a finished turn between two crashes starts the count again", () => {
    expect(prepared().turn("0", CRASHED).fails("1").turn("1", CRASHED).next.type).toBe("work");
  });

  test("a turn that ran out of time is judged if it changed something", () => {
    expect(prepared().turn("1", TIMED_OUT).verify(GREEN).review(ACCEPT).next.type).toBe("finish");
  });

  test("Ctrl-C after a crash is not a second crash", () => {
    expect(prepared().turn("0", CRASHED).turn("0", CANCELLED).next.type).toBe("work");
  });

  test("a harness that keeps cancelling its own turns has crashed", () => {
    const run = prepared().turn("0", CANCELLED).turn("0", CANCELLED).turn("0", CANCELLED);
    expect(run.stopReason).toEqual({ code: "harness-crash", times: 3, failure: CANCELLED });
  });

  test("a failed login stops the run at once, with its remedy", () => {
    const { detail, remedy } = UNAUTHORIZED;
    expect(prepared().turn("0", UNAUTHORIZED).stopReason).toEqual({ code: "auth", role: "worker", detail, remedy });
  });
});

describe("a reviewer that gives no verdict", () => {
  test("is asked three times, and then the run stops", () => {
    const run = prepared().passes("1").review(CRASHED).review(TIMED_OUT).review(LIMITED).review(UNREADABLE);
    expect(run.stopReason).toEqual({ code: "reviewer-error", gate: "review", times: 3, review: UNREADABLE });
  });

  test("leaves the next gate its own three tries", () => {
    const run = prepared({ gates: ["review", "security"] })
      .passes("1")
      .review(CRASHED)
      .review(CRASHED)
      .review(ACCEPT);
    expect(run.review(CRASHED).review(CRASHED).next).toMatchObject({ type: "review", gate: "security" });
  });

  test("is not asked again after a failed login", () => {
    expect(prepared().passes("1").review(UNAUTHORIZED).stopReason).toMatchObject({ code: "auth", role: "approver" });
  });
});

describe("a check that cannot be judged", () => {
  test("a missing program stops the run before any turn", () => {
    const reason = { code: "unevaluable", command: COMMAND, fault: CANNOT_START.fault };
    expect(prepared({ baseline: [CANNOT_START] }).stopReason).toEqual(reason);
  });

  test("so does a failed setup", () => {
    expect(prepared({ baseline: [FAILED_SETUP] }).stopReason).toMatchObject({
      code: "setup-failed",
      command: "npm ci",
    });
  });

  test("a baseline that times out is the worker's to fix", () => {
    expect(prepared({ baseline: [TIMEOUT] }).next.type).toBe("work");
  });

  test("a timeout gets one more turn, since the work may hold an endless loop", () => {
    const run = prepared().fails("1", TIMEOUT);
    expect(run.next.type).toBe("work");
    expect(run.fails("1", TIMEOUT).stopReason).toMatchObject({ code: "unevaluable", fault: TIMEOUT.fault });
  });

  test("any other error gets none", () => {
    expect(prepared().fails("1", CANNOT_START).stopReason.code).toBe("unevaluable");
  });
});

describe("the last iteration", () => {
  test.each([
    ["max-iterations", "red", red("a")],
    ["unevaluable", "unjudged", TIMEOUT],
  ])("stops the run as %s when it is %s", (code, _what, rung) => {
    expect(prepared({ maxIterations: 1 }).fails("1", rung).stopReason.code).toBe(code);
  });

  test("can still reach DONE", () => {
    expect(prepared({ maxIterations: 1 }).passes("1").review(ACCEPT).finish().state.status).toBe("done");
  });
});

test("a worker that says it is blocked stops the run in its own words, whatever it changed", () => {
  expect(prepared().turn("1", BLOCKED).review(ACCEPT).stopReason).toEqual({ code: "blocked", quote: BLOCKED.reason });
});
