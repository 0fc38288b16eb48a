import { expect, test } from "vitest";
import { commandsFor } from "../src/index.ts";
import { BLOCKED, CANCELLED, COMPLETED, CRASHED, GREEN, ladderOf, red, START, tree, usageOf } from "./facts.ts";
import { prepared } from "./scripted-run.ts";

const task = "main";

/** A round in which each candidate in turn works and is judged. */
function played(candidates, size = candidates.length) {
  const run = prepared({ candidates: size }).record({ type: "round.started", task, size, tree: START.tree });
  for (const [place, { rungs, tokens, turn = COMPLETED, digit = String(place + 1) }] of candidates.entries()) {
    const about = { task, candidate: place + 1, tree: tree(digit) };
    run.record({ type: "turn.started", ...about });
    run.record({ type: "turn.finished", ...about, turn, usage: tokens && usageOf(tokens) });
    if (rungs) run.record({ type: "ladder.finished", ...about, ladder: ladderOf(...rungs) });
  }
  return run;
}

const passing = (passed) => ({ ...red("a"), tests: { ...red("a").tests, passed } });

test.each([
  [
    "more rungs beat less spend",
    [
      { rungs: [red("a")], tokens: 1 },
      { rungs: [GREEN, red("a")], tokens: 9 },
    ],
  ],
  [
    "more tests beat less spend",
    [
      { rungs: [passing(1)], tokens: 1 },
      { rungs: [passing(5)], tokens: 9 },
    ],
  ],
  [
    "less spend breaks a tie",
    [
      { rungs: [red("a")], tokens: 9 },
      { rungs: [red("a")], tokens: 1 },
    ],
  ],
  ["unknown spend comes last", [{ rungs: [red("a")] }, { rungs: [red("a")], tokens: 9 }]],
  [
    "some work beats none",
    [
      { rungs: [red("a")], tokens: 1, digit: "0" },
      { rungs: [red("a")], tokens: 9 },
    ],
  ],
  ["a red beats giving up", [{ turn: BLOCKED }, { rungs: [red("a")] }]],
  ["giving up beats a crash", [{ turn: CRASHED }, { turn: BLOCKED }]],
])("%s", (_rule, candidates) => {
  expect(played(candidates).next).toMatchObject({ type: "pick", winner: 2 });
});

test("the first green ends the round, and a red waits for the rest", () => {
  expect(commandsFor(played([{ rungs: [GREEN] }], 3).state)).toMatchObject([{ type: "pick", winner: 1 }]);
  expect(commandsFor(played([{ rungs: [red("a")] }], 3).state)).toMatchObject([{ candidate: 2 }, { candidate: 3 }]);
});

test("a winner's ladder stands for its own tree alone", () => {
  const after = (digit) =>
    played([{ rungs: [GREEN] }], 2).record({ type: "round.finished", task, winner: 1, tree: tree(digit) });
  expect([after("1").next.type, after("7").next.type]).toEqual(["review", "verify"]);
});

test("a red that was seen beside another worker is confirmed before it is reported", () => {
  const run = played([], 2);
  for (const candidate of [1, 2]) run.record({ type: "turn.started", task, candidate });
  run.record({ type: "turn.finished", task, candidate: 1, turn: COMPLETED, tree: tree("1") });
  run.record({ type: "ladder.finished", task, candidate: 1, tree: tree("1"), ladder: ladderOf(red("a")) });
  run.record({ type: "turn.finished", task, candidate: 2, turn: CRASHED, tree: tree("2") });
  expect(run.record({ type: "round.finished", task, winner: 1, tree: tree("1") }).next.type).toBe("verify");
});

test("a resume repeats no candidate that has finished, and lets the others go on from their own trees", () => {
  const run = played([{ rungs: [red("a")] }, { turn: CANCELLED }])
    .interrupt()
    .resume({ candidates: 3 });
  expect(commandsFor(run.state).map(({ candidate }) => candidate)).toEqual([2, 3]);
  expect(run.task.round.candidates.map((one) => one.tree)).toEqual([tree("1"), tree("2"), START.tree]);
});
