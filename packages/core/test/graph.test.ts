import { expect, test } from "vitest";
import { commandsFor, RunEvent } from "../src/index.ts";
import { taskStatus } from "../src/views/status.ts";
import { ACCEPT, created, red, taskSpec } from "./facts.ts";
import { ScriptedRun } from "./scripted-run.ts";

const graph = (edges) => created(edges.map(([id, ...dependsOn]) => taskSpec(id, { dependsOn })));

test("independent tasks are ready together, and a dependent one waits for them", () => {
  const run = new ScriptedRun(graph([["main", "api", "web"], ["api"], ["web"]])).seal().seal().seal();
  const statuses = () => run.state.tasks.map((task) => taskStatus(run.state, task, true));
  const finishOne = () => run.prepare(red("0")).passes("1").review(ACCEPT).finish();
  expect(commandsFor(run.state).map(({ task }) => task)).toEqual(["api", "web"]);
  finishOne();
  expect(statuses()).toEqual(["PENDING", "DONE", "RUNNING"]);
  finishOne();
  expect(run.next).toEqual({ type: "prepare", task: "main" });
});

test("a task may be listed before those it depends on", () => {
  expect(RunEvent.safeParse(graph([["c", "b"], ["b", "a"], ["a"]])).success).toBe(true);
});

test.each([
  [
    "a cycle",
    [
      ["a", "b"],
      ["b", "a"],
    ],
  ],
  ["a task that depends on itself", [["a", "a"]]],
  ["an unknown dependency", [["a", "b"]]],
  ["a repeated id", [["a"], ["a"]]],
])("a run cannot be created with %s", (_fault, edges) => {
  expect(() => RunEvent.parse(graph(edges))).toThrow("each task needs an id of its own");
});
