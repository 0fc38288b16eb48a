import { describe, expect, test } from "vitest";
import { runStatus } from "../src/index.ts";
import {
  ACCEPT,
  BLOCKED,
  CANNOT_START,
  COMPLETED,
  CRASHED,
  FAILED_SETUP,
  GREEN,
  red,
  tree,
  UNAUTHORIZED,
} from "./facts.ts";
import { prepared } from "./scripted-run.ts";

describe("a resume goes back to the step that gave no answer", () => {
  test.each([
    ["a failed setup", "prepare", () => prepared({ baseline: [FAILED_SETUP] }).stop()],
    ["a missing program", "prepare", () => prepared({ baseline: [CANNOT_START] }).stop()],
    ["two crashes", "work", () => prepared().turn("0", CRASHED).turn("0", CRASHED).stop()],
    ["a blocked worker", "work", () => prepared().turn("0", BLOCKED).review(ACCEPT).stop()],
    ["an idle worker", "work", () => prepared().turn("0").stop()],
    ["a ladder that was cut short", "verify", () => prepared().turn("1").interrupt()],
    ["a ladder that could not be judged", "verify", () => prepared().fails("1", CANNOT_START).stop()],
    ["a broken reviewer", "review", () => prepared().passes("1").review(UNAUTHORIZED).stop()],
    ["a kill after sign-off", "finish", () => prepared().passes("1").review(ACCEPT)],
  ])("after %s, that is %s", (_stop, type, stopped) => {
    expect(stopped().resume().next.type).toBe(type);
  });

  test("a killed turn costs no iteration", () => {
    expect(prepared().fails("1").startTurn().resume().next).toMatchObject({ type: "work", iteration: 2 });
  });

  test("a gate that has signed off is not asked again", () => {
    const run = prepared({ gates: ["review", "security"] })
      .passes("1")
      .review(ACCEPT)
      .interrupt();
    expect(run.resume().next).toMatchObject({ type: "review", gate: "security", tree: tree("1") });
  });
});

test("a run that is out of iterations goes on only with a higher cap", () => {
  const run = prepared({ maxIterations: 1 }).fails("1").stop();
  expect(run.resume().stopReason).toEqual({ code: "max-iterations", limit: 1 });
  expect(run.stop().resume({ maxIterations: 2 }).next).toMatchObject({ type: "work", iteration: 2 });
});

test("a red tree is judged afresh after a resume, since the machine may have been mended", () => {
  expect(prepared().fails("1").turn("1").stop().resume().turn("1").next.type).toBe("verify");
});

test("the worker's session survives a resume, but not a crash", () => {
  const run = prepared()
    .turn("1", COMPLETED, { session: { id: "s-1" } })
    .verify(red("1"))
    .fails("2");
  expect(run.resume({ worker: { harness: "one", model: "larger" } }).task.session.id).toBe("s-1");
  expect(run.turn("2", CRASHED, { session: { id: "s-1" } }).task.session).toBeUndefined();
});

describe("a note", () => {
  const signedOff = () => prepared().passes("1").review(ACCEPT).interrupt();

  test("is owed a turn even when both keys are in hand, and that turn is judged anew", () => {
    const run = signedOff().resume({ note: "also update the docs" });
    expect(run.turn("2").verify(GREEN).review(ACCEPT).next).toMatchObject({ type: "finish", tree: tree("2") });
  });

  test("is still owed after a crash, a kill and a resume without it", () => {
    const run = signedOff().resume({ note: "also update the docs" }).turn("1", CRASHED).startTurn().resume();
    expect(run.next.type).toBe("work");
  });

  test("that is still unread comes before a ladder that could not be judged", () => {
    const run = prepared().fails("1", CANNOT_START).stop().resume({ note: "use the other runner" }).interrupt();
    expect(run.resume().next.type).toBe("work");
  });

  test("joins the earlier ones", () => {
    expect(prepared().resume({ note: "one" }).fails("1").resume({ note: "two" }).state.notes).toEqual(["one", "two"]);
  });
});

test.each([
  ["DONE", false, () => prepared().passes("1").review(ACCEPT).finish()],
  ["FAILED", false, () => prepared({ maxIterations: 1 }).fails("1").stop()],
  ["ABORTED", false, () => prepared().turn("0").stop()],
  ["INTERRUPTED", false, () => prepared().interrupt()],
  ["INTERRUPTED", false, () => prepared().startTurn()],
  ["RUNNING", true, () => prepared().interrupt().resume()],
])("a run can be %s (with a live process: %s)", (status, isLive, run) => {
  expect(runStatus(run().state, isLive)).toBe(status);
});
