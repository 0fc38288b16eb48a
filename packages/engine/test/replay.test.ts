import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replayRun } from "../../runs/src/index.ts";
import { chained, eventsIn, fixturePath, linesOf, plantLog, textOf } from "./stored-logs.ts";

const FINISHED = fixturePath("format-1-finished.jsonl");

function replay(lines) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  plantLog(home, "abc", textOf(lines));
  return replayRun({ id: "abc", cwd: home }, { home });
}

/** Line 8 of the stored log stops the run at its limit of one iteration, and line 9 resumes it. */
function edited(edit) {
  const events = eventsIn(FINISHED);
  edit(events);
  return replay(chained(events));
}

test("the logs that earlier releases stored replay", () => {
  expect(replay(linesOf(FINISHED))).toMatchObject({ differences: [], status: "DONE", events: 25, decisions: 6 });
  const unfinished = replay(linesOf(fixturePath("format-1-unfinished.jsonl")));
  expect(unfinished).toMatchObject({ differences: [], agrees: true, status: "INTERRUPTED", tree: null });
});

test("a line that was changed breaks the chain", () => {
  const lines = linesOf(FINISHED).map((line, index) => (index === 13 ? line.replace('"veto"', '"accept"') : line));
  expect(replay(lines)).toMatchObject({ agrees: false, status: null, differences: [{ line: 14, check: "log" }] });
});

const stopFor = (reason) => (events) => Object.assign(events[7], { reason });

test.for([
  [
    "another reason to stop",
    stopFor({ code: "no-diff", iteration: 1 }),
    8,
    "decision",
    /no-diff.*asks for stop.*max-it/,
  ],
  ["another limit in the reason", stopFor({ code: "max-iterations", limit: 5 }), 8, "decision", /"limit":5/],
  ["a clock with no budget", stopFor({ code: "budget", of: "time", limit: 1, used: 2 }), 8, "decision", /budget/],
  ["a collision with nothing to merge", stopFor({ code: "collision", paths: ["a"] }), 8, "decision", /collision/],
  ["a rejection after Seal", stopFor({ code: "seal-rejected" }), 8, "decision", /seal-rejected/],
  ["a turn past the limit", (events) => events.splice(7, 2), 8, "decision", /turn.started of main.*stop/],
  ["a lower bar", ([{ tasks }]) => tasks[0].contract.unprotect.push("**"), 2, "hash", /sealed as 075f.*hashes to/],
  ["no last review", (events) => events.splice(23, 1), 24, "log", /task.finished cannot happen/],
])("a log that was chained again with %s does not replay", ([, edit, line, check, message]) => {
  const { agrees, differences } = edited(edit);
  expect([agrees, differences[0]]).toEqual([false, { line, check, message: expect.stringMatching(message) }]);
});

test("a signal may stop a run at any point, and the clock once its budget is used up", () => {
  expect(edited(stopFor({ code: "interrupted" })).differences).toEqual([]);
  const byClock = (limit) =>
    edited((events) => {
      events[0].settings.budgetTimeMs = limit;
      events.splice(4, 99, { ...events[7], reason: { code: "budget", of: "time", limit, used: limit } });
    }).agrees;
  expect([byClock(300), byClock(60_000)]).toEqual([true, false]);
});
