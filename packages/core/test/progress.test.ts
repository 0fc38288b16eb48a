import fc from "fast-check";
import { expect, test } from "vitest";
import { apply, createRun } from "../src/index.ts";
import { ACCEPT, baselineOf, COMPLETED, GREEN, ladderOf, proposal, red, SETTINGS, tree } from "./facts.ts";
import { answer, drivenHistory, habit } from "./generated/histories.ts";
import { creation } from "./generated/results.ts";

const SEEDED = { seed: 2, numRuns: 300 };
const MOST_STEPS = 2000;

const GOOD_LUCK = {
  choice: 0,
  isApproved: true,
  baseline: baselineOf(red("a")),
  turn: COMPLETED,
  tree: tree("9"),
  ladder: ladderOf(GREEN),
  review: ACCEPT,
  ruling: { status: "answered", asked: ["1", "2"].map((digit) => proposal(digit).id), allowed: [] },
};

/** Answers commands until there are none, with the same few results over and over. Each answer must be taken. */
function drive(start, lucks) {
  let state = start;
  for (let steps = 0; state.status === "running" && steps < MOST_STEPS; steps += 1) {
    const next = apply(state, answer(state, lucks[steps % lucks.length]));
    if (next === state) throw new Error("the reducer refused the answer to its own command");
    state = next;
  }
  return state;
}

test("a run ends, within its iterations, whatever its agents keep doing, short of meeting rate limits for ever", () => {
  const isLimited = ({ turn, review, ruling }) => [turn, review, ruling].some(({ status }) => status === "limited");
  const unlimited = habit.filter((lucks) => !lucks.some(isLimited));
  fc.assert(
    fc.property(creation, unlimited, (created, lucks) => {
      const { status, tasks } = drive(createRun(created), lucks);
      expect(status).not.toBe("running");
      expect(Math.max(...tasks.map(({ iterations }) => iterations))).toBeLessThanOrEqual(
        created.settings.maxIterations,
      );
    }),
    SEEDED,
  );
});

test("a time budget ends any run, rate limits or not", () => {
  fc.assert(
    fc.property(creation, habit, (created, lucks) => {
      const state = createRun({ ...created, settings: { ...created.settings, budgetTimeMs: 60_000 } });
      return drive(state, lucks).status !== "running";
    }),
    SEEDED,
  );
});

test("wherever a run stopped or was killed, one resume with room to work can take it to DONE, unless its bar is unsound", () => {
  const settings = { ...SETTINGS, maxIterations: 1000 };
  fc.assert(
    fc.property(drivenHistory, ({ moves, state }) => {
      const stops = moves.filter(({ after }) => after.status === "stopped").map(({ after }) => after);
      const isSound = ({ tasks }) => tasks.every(({ attempt }) => attempt?.ruling?.isSound !== false);
      for (const halted of [...stops, state].filter(isSound)) {
        const resumed = apply(halted, { type: "run.resumed", at: halted.updatedAt, settings });
        expect(drive(resumed, [GOOD_LUCK])).toMatchObject({ status: "done" });
      }
    }),
    SEEDED,
  );
});
