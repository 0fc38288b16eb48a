import { expect, test } from "vitest";
import { schedule } from "../src/policy/schedule.ts";

const task = (id, more = {}) => ({ id, dependsOn: [], isRunning: false, canLand: false, ...more });
const RUNNING = { isRunning: true };
const LANDING = { isRunning: true, canLand: true };
const STUCK = { code: "no-diff", iteration: 1 };
const LOGGED_OUT = { code: "auth", role: "worker", detail: "" };
const OUTAGE = { code: "outage", role: "worker", times: 12, detail: "" };
const SPENT = { code: "budget", of: "usd", limit: 1, used: 1 };

test.each([
  ["free slots are filled in order", [task("a", RUNNING), task("b"), task("c")], { advance: ["a"], start: ["b"] }],
  ["a task waits for an open dependency", [task("a"), task("b", { dependsOn: ["a"] })], { start: ["a"] }],
  ["a failure holds up no other task", [task("a", { failure: STUCK }), task("b")], { start: ["b"] }],
  [
    "a failure is the stop once nothing else can run",
    [task("a", { failure: STUCK }), task("b", { dependsOn: ["a"] })],
    { stop: { task: "a", reason: STUCK } },
  ],
  [
    "a lost login stops all",
    [task("a", { failure: LOGGED_OUT }), task("b", RUNNING), task("c")],
    { stop: { task: "a", reason: LOGGED_OUT } },
  ],
  [
    "an outage that a task could not wait out stops all",
    [task("a", { failure: OUTAGE }), task("b")],
    { stop: { task: "a", reason: OUTAGE } },
  ],
])("%s", (_behaviour, open, expected) => {
  expect(schedule({ open, slots: 2 })).toEqual({ land: [], advance: [], start: [], ...expected });
});

test("work with both keys lands before the budget stops the rest", () => {
  const rest = [task("b", RUNNING), task("c")];
  const idle = { land: [], advance: [], start: [] };
  expect(schedule({ open: [task("a", LANDING), ...rest], slots: 3, spent: SPENT })).toEqual({ ...idle, land: ["a"] });
  expect(schedule({ open: rest, slots: 3, spent: SPENT })).toEqual({ ...idle, stop: { reason: SPENT } });
});
