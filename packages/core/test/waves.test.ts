import fc from "fast-check";
import { expect, test } from "vitest";
import { apply } from "../src/index.ts";
import { mayOverlap } from "../src/paths/ownership.ts";
import { spendOf } from "../src/state/calls.ts";
import * as facts from "./facts.ts";
import { hasLeave, isGreen, tokensIn } from "./generated/oracle.ts";
import { waveHistory } from "./generated/waves.ts";

const histories = fc.sample(waveHistory, { seed: 5, numRuns: 250 });
const moves = histories.flatMap(({ moves, log, plan }) => moves.map((move, index) => ({ ...move, plan, log, index })));
const movesOf = (type) => moves.filter(({ event }) => event.type === type);
const runningIn = ({ tasks }) => tasks.filter(({ child }) => child?.isRunning);

test("the generated runs reach every event and stop of many agents, and many finish", () => {
  const seen = new Set(moves.flatMap(({ event }) => [event.type, event.reason?.code, event.setback?.code]));
  const events = [
    "round.dropped",
    "round.finished",
    "task.failed",
    "merge.landed",
    "merge.synced",
    "acceptance.opened",
  ];
  for (const name of [...events, "plan-unsound", "collision", "conflict", "red-after-merge", "failed"])
    expect(seen).toContain(name);
  expect(histories.filter(({ state }) => state.status === "done" && state.tasks.length > 2).length).toBeGreaterThan(50);
});

test("the reducer takes every answer to what it has asked for", () => {
  expect(moves.filter(({ before, after }) => before === after).map(({ event }) => event)).toEqual([]);
});

test("a task starts only after its dependencies, within the slots, and beside none that shares its paths", () => {
  for (const { event, after, plan, log, index } of movesOf("task.started")) {
    const { dependsOn, owns } = plan.tasks.find(({ id }) => id === event.task);
    const landed = log.slice(0, index).flatMap((one) => (one.type === "merge.landed" ? one.tasks : []));
    expect(landed).toEqual(expect.arrayContaining(dependsOn));
    const others = runningIn(after).filter(({ id }) => id !== event.task);
    expect(others.length).toBeLessThan(after.settings.mode === "batch" ? after.settings.concurrency : 1);
    const taken = others.flatMap(({ scope }) => scope.owns.map((glob) => glob.split("/")[0]));
    expect(owns.filter((glob) => taken.includes(glob.split("/")[0]))).toEqual([]);
  }
});

test("a task that is done again runs alone", () => {
  const crowded = moves.filter(({ after }) => runningIn(after).length > 1);
  expect(crowded.length).toBeGreaterThan(0);
  expect(crowded.filter(({ after }) => runningIn(after).some(({ child }) => child.retries.length > 0))).toEqual([]);
});

test("a task lands, and a run is DONE, only with a green ladder and a sign-off on one tree", () => {
  for (const { event, log, index } of [...movesOf("merge.landed"), ...movesOf("task.finished")]) {
    for (const id of event.tasks ?? [event.task]) {
      const own = log.slice(0, index).filter(({ task }) => task === id);
      const { tree, review } = own.findLast(({ type }) => type === "review.finished");
      expect(review.status).toBe("answered");
      expect(
        own.some(
          (one) => one.type === "ladder.finished" && one.tree === tree && (isGreen(one.ladder) || hasLeave(log, one)),
        ),
      ).toBe(true);
      if (event.type === "task.finished") expect(event.tree).toBe(tree);
    }
  }
});

test("acceptance comes last, and its worker has no turn before it", () => {
  for (const { event, before } of movesOf("turn.started").filter(({ before }) => before.merge)) {
    const unlanded = before.tasks.filter(({ child, phase }) => child && phase !== "done");
    expect(event.task === "main").toBe(unlanded.length === 0);
  }
});

test("a merge that was not checked again cannot land", () => {
  for (const { event, before } of movesOf("merge.landed"))
    expect(apply(before, { ...event, tree: facts.tree("9"), rechecked: [] })).toBe(before);
});

test("nothing changes a sealed plan, or the contract of one of its tasks", () => {
  const other = facts.taskSpec("other").contract;
  for (const { after, plan } of moves.filter(({ after }) => after.merge).slice(0, 3000)) {
    const at = after.updatedAt;
    const tries = [
      { type: "plan.edited", at, plan: { ...plan, tasks: plan.tasks.slice(0, 1) } },
      { type: "plan.returned", at, feedback: "less" },
      { type: "draft.edited", at, task: "a", contract: other },
      ...(after.tasks[0].seal
        ? [{ type: "contract.sealed", at, task: "a", contractHash: "d".repeat(64), start: facts.START }]
        : []),
    ];
    for (const event of tries) expect(apply(after, event)).toBe(after);
  }
});

test("every token of every task and candidate is counted once", () => {
  for (const { state, log } of histories) expect(spendOf(state).tokens).toBe(tokensIn(log));
});

test.each([
  ["src", "src/a.js", true],
  ["src/api/**", "src/web/**", false],
  ["src/**", "src/web/**", true],
  ["src/a.js", "src/b.js", false],
  ["src/*.js", "src/a.js", true],
  ["src/*.js", "src/*.css", false],
  ["src/**/*.ts", "src/**/*.css", false],
  ["src/**/*.ts", "src/api", true],
  ["*.md", "docs/guide.md", true],
  ["*.md", "src/a.js", false],
  ["src/{api,web}/**", "src/web/a.js", true],
  ["{src/api,docs}/**", "docs", true],
  ["packages/*/src", "packages/a/test", false],
  ["app", "apple", false],
  [".", "docs", true],
])("%s and %s may overlap: %s", (glob, other, expected) => {
  expect([mayOverlap([glob], [other]), mayOverlap([other], [glob])]).toEqual([expected, expected]);
});
