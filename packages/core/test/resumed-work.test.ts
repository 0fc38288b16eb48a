import { expect, test } from "vitest";
import { commandsFor } from "../src/index.ts";
import * as facts from "./facts.ts";
import { prepared, ScriptedRun } from "./scripted-run.ts";

const { tree, ladderOf, GREEN, COMPLETED, HASH, START } = facts;

const resume = (run, note?: string) => run.record({ type: "run.resumed", settings: run.state.settings, note });
const sync = (run, digit: string) =>
  run.record({ type: "merge.synced", tree: tree(digit), folder: tree(digit), returned: [] });

function fork(run, digit: string) {
  const checkout = { base: tree(digit), tree: tree(digit), conflicts: [] };
  return run
    .record({ type: "task.started", task: "a" })
    .record({ type: "contract.sealed", task: "a", contractHash: HASH, by: "plan", start: START, checkout })
    .record({ type: "task.prepared", task: "a", baseline: facts.baselineOf(facts.red("0")) });
}

/** A plan whose one task has had a turn, from tree 0 to tree 1. */
function afterTurn({ job = undefined, script = undefined } = {}) {
  const task = { id: "a", goal: "a", dependsOn: [], verify: [facts.COMMAND], owns: [], forbids: [], delivers: [] };
  const created = facts.created([facts.taskSpec("main")], { mode: "delegated" });
  const run = new ScriptedRun({ ...created, plan: { version: 1, tasks: [task] } }).seal();
  run.record({
    type: "plan.sealed",
    planHash: HASH,
    by: "user",
    tree: tree("0"),
    tasks: [facts.taskSpec("a", { job })],
  });
  return fork(run.prepare(facts.red("0")), "0")
    .record({ type: "turn.started", task: "a" })
    .record({ type: "turn.finished", task: "a", turn: COMPLETED, tree: tree("1"), script });
}

test("a waiver lands the vetoed tree against its own fork, though the task has been forked again", () => {
  const review = facts.veto("too narrow");
  const run = afterTurn()
    .record({ type: "ladder.finished", task: "a", tree: tree("1"), ladder: ladderOf(GREEN) })
    .record({ type: "review.finished", task: "a", tree: tree("1"), gate: "review", review });
  fork(sync(resume(run), "2"), "2");
  expect(run.task.child.fork.tree).toBe(tree("2"));

  resume(run).record({ type: "finding.waived", task: "a", finding: review.findings[0] });
  sync(run, "2").record({ type: "task.started", task: "a" });
  expect([run.next.type, run.task.child.fork.tree, run.task.attempt.tree]).toEqual(["land", tree("0"), tree("1")]);
});

test("a note does not have a script that has finished run again", () => {
  const job = { mode: "leaf", text: "", script: "make", vars: {}, inputs: [], outputs: [] };
  const run = afterTurn({ job, script: { ...GREEN, kind: "script" } });
  sync(resume(run, "mind the locale"), "0").record({ type: "task.started", task: "a" });
  expect(run.next).toMatchObject({ type: "verify", tree: tree("1") });
});

test("a note sends back only the candidates whose turns began without it", () => {
  const run = prepared({ candidates: 2 }).record({ type: "round.started", task: "main", size: 2, tree: tree("0") });
  const turn = (candidate: number) =>
    run
      .record({ type: "turn.started", task: "main", candidate })
      .record({ type: "turn.finished", task: "main", candidate, turn: COMPLETED, tree: tree(String(candidate)) });
  turn(1).record({ type: "run.noted", note: "mind the locale" });
  turn(2);
  expect(commandsFor(resume(run).state)).toMatchObject([
    { type: "work", candidate: 1 },
    { type: "verify", candidate: 2 },
  ]);
  // As an older log has it.
  expect(() => turn(2)).not.toThrow();
});

test("a plan that is sealed after a waiver has given the main task both keys is still run", () => {
  const task = { id: "a", goal: "a", dependsOn: [], verify: [facts.COMMAND], owns: [], forbids: [], delivers: [] };
  const review = facts.veto("too narrow");
  const run = prepared().passes("1").review(review).interrupt().resume({ mode: "delegated" });
  run.record({ type: "plan.written", task: "main", draft: { status: "drafted", plan: { version: 1, tasks: [task] } } });
  run.interrupt().resume().record({ type: "finding.waived", task: "main", finding: review.findings[0] });
  run.record({ type: "plan.sealed", planHash: HASH, by: "user", tree: tree("1"), tasks: [facts.taskSpec("a")] });
  expect(run.next).toEqual({ type: "start", task: "a" });
});
