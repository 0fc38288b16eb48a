import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ACCEPT, endsWith, FIX, hangsAfter, replies, runs, setsTotal, usageOf, vetoes } from "./fake-agent.ts";
import { afterEvent, interrupting, project } from "./project.ts";

const HOUR = 3_600_000;
const realNow = Date.now;

/** The wall clock jumps, as it does when a laptop wakes, and runs on from there. */
function putClockForward(ms) {
  const ahead = Date.now() - realNow() + ms;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + ahead);
  onTestFinished(() => clock.mockRestore());
}

test("the worker keeps its session across iterations and resumes, and the reviewer never gets one", async () => {
  const app = project({
    worker: [
      setsTotal(41, { session: { id: "first" } }),
      setsTotal(42, { session: { id: "second" }, reply: "trust me" }),
      runs("touch docs.md"),
    ],
    reviewer: [(request) => ({ ...vetoes("no docs")(request), session: { id: "review" } }), ACCEPT],
  });
  await app.start({ host: interrupting(afterEvent("review.finished")) });
  expect((await app.resume()).status).toBe("DONE");
  expect(app.worker.calls.map(({ session }) => session?.id)).toEqual([undefined, "first", "second"]);
  expect(app.reviewer.calls.map(({ session, access }) => [session, access])).toEqual([
    [undefined, "read"],
    [undefined, "read"],
  ]);
  expect(app.worker.calls[2].prompt).toContain("no docs");
  expect(app.reviewer.calls[0].prompt).not.toContain("trust me");
});

test("a broken reviewer costs no turn, and what it said never reaches the worker", async () => {
  const gibberish = replies("gibberish");
  const app = project({ worker: [FIX, runs("touch docs.md")], reviewer: [gibberish, gibberish, gibberish, ACCEPT] });
  expect(await app.start()).toMatchObject({ reason: { code: "reviewer-error" }, iterations: 1, review: null });
  expect((await app.resume({ note: "add docs" })).status).toBe("DONE");
  expect(app.worker.calls).toHaveLength(2);
  expect(app.worker.calls[1].prompt).not.toContain("gibberish");
});

test("a worker that is blocked stops the run in its own words", async () => {
  const { reason } = await project({ worker: [replies("I looked.\nBLOCKED: the question is unknown")] }).start();
  expect(reason).toMatchObject({ code: "blocked", quote: "the question is unknown" });
});

test("a failed login stops the run with its remedy, and a resume goes on", async () => {
  const app = project({ worker: [endsWith({ status: "unauthorized", detail: "expired", remedy: "Log in." }), FIX] });
  expect((await app.start()).reason.message).toBe("The worker could not authenticate: expired. Log in.");
  expect(await app.resume()).toMatchObject({ status: "DONE", iterations: 1 });
});

test("a harness that throws has crashed, and its calls are counted as unknown", async () => {
  const result = await project({ worker: [() => Promise.reject(new Error("out of cheese"))] }).start();
  expect(result).toMatchObject({ reason: { code: "harness-crash" }, iterations: 0, spend: { unknownCalls: 2 } });
  expect(result.reason.message).toContain("out of cheese");
});

describe("timeouts", () => {
  const timedOut = { status: "timed-out", limit: "deadline" };

  test("a turn that ran out of time with nothing to show costs no iteration, and one that did the work counts", async () => {
    const app = project({ worker: [endsWith(timedOut), setsTotal(42, timedOut)] });
    expect(await app.start({ maxIterations: 1 })).toMatchObject({ status: "DONE", iterations: 1 });
    expect(app.worker.calls[1].prompt).toContain("Your last turn was cut short");
  });

  test("a check that never ends is unevaluable, and never reaches the reviewer", async () => {
    const app = project();
    const result = await app.start({ contract: { checks: ["sleep 600"] }, verifyTimeoutMs: 50 });
    expect(result.reason).toMatchObject({ code: "unevaluable", fault: { code: "timeout" } });
    expect(app.reviewer.calls).toEqual([]);
  });
});

describe("a rate limit", () => {
  const limited = (more = {}) => endsWith({ status: "limited", detail: "slow down", ...more });

  test("is waited out, and costs no iteration", async () => {
    let calledAt: number;
    const resetsAt = Date.now() + HOUR;
    const app = project({
      worker: [
        limited({ resetsAt }),
        (request) => {
          calledAt = Date.now();
          return FIX(request);
        },
      ],
    });
    const onProgress = ({ command }) => command?.notBefore && putClockForward(command.notBefore - Date.now() - 300);
    expect(await app.start({ maxIterations: 1, host: { onProgress } })).toMatchObject({
      status: "DONE",
      iterations: 1,
    });
    expect(calledAt).toBeGreaterThanOrEqual(resetsAt);
  });

  test("on the reviewer is never an approval, and Ctrl-C ends the wait", async () => {
    const app = project({ reviewer: [limited({ resetsAt: Date.now() + HOUR })] });
    const result = await app.start({ host: interrupting(({ command }) => command?.notBefore > 0) });
    expect(result).toMatchObject({ status: "INTERRUPTED", review: null, spend: { calls: 2 } });
  });
});

describe("a budget cuts the turn that uses it up, and a raised one goes on", () => {
  const usage = usageOf(5000, 2);

  test.each([
    ["tokens", "budgetTokens", 1000],
    ["usd", "budgetUsd", 1],
  ])("of %s", async (of, setting, limit) => {
    const app = project({ worker: [hangsAfter(undefined, { usage }), FIX], streams: usage });
    expect(await app.start({ [setting]: limit })).toMatchObject({ reason: { code: "budget", of }, iterations: 0 });
    expect(await app.resume()).toMatchObject({ reason: { code: "budget", of }, spend: { calls: 1 } });
    expect(await app.resume({ [setting]: limit * 100 })).toMatchObject({
      status: "DONE",
      spend: { tokens: 5110, usd: 2 },
    });
  });

  test("of time", async () => {
    const app = project({ worker: [hangsAfter(() => putClockForward(HOUR)), FIX] });
    expect(await app.start({ budgetTimeMs: HOUR })).toMatchObject({
      reason: { code: "budget", of: "time" },
      iterations: 0,
    });
    expect((await app.resume({ budgetTimeMs: 2 * HOUR })).status).toBe("DONE");
  });
});
