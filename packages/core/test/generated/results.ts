import fc from "fast-check";
import * as facts from "../facts.ts";

/** Picks among values, each as often as its weight says. */
export const weighted = (...choices) =>
  fc.constantFrom(...choices.flatMap(([weight, value]) => Array(weight).fill(value)));

const TASK_IDS = ["a", "b", "c"];

// Few trees and few failures, so that idle turns, repeats and cycles come about often.
export const tree = fc.constantFrom("0", "1", "2", "3", "4").map(facts.tree);

const failedCalls = [facts.CRASHED, facts.TIMED_OUT, facts.LIMITED, facts.CANCELLED].map((call) => [2, call]);

export const turn = weighted(
  [40, facts.COMPLETED],
  [2, facts.BLOCKED],
  [1, facts.UNAUTHORIZED],
  [3, facts.CRASHED],
  ...failedCalls,
);

export const review = weighted(
  [24, facts.ACCEPT],
  [1, { ...facts.ACCEPT, probes: [facts.PROBE] }],
  [2, facts.acceptDespite("medium")],
  [2, facts.acceptDespite("high")],
  [1, facts.acceptDespite("critical")],
  [4, facts.veto("too narrow")],
  [12, facts.UNREADABLE],
  [1, facts.UNAUTHORIZED],
  ...failedCalls,
);

export const ladder = weighted(
  [8, facts.ladderOf(facts.GREEN)],
  [8, facts.ladderOf(facts.red("a"))],
  [1, { ...facts.ladderOf(facts.GREEN), findings: [{ severity: "high", description: "a mutant survived" }] }],
  [2, facts.ladderOf(facts.GREEN, facts.red("b"))],
  [2, facts.ladderOf(facts.GREEN, facts.TIMEOUT)],
  [1, facts.ladderOf(facts.CANNOT_START)],
  [2, facts.proposing(facts.proposal("1"))],
  [1, facts.proposing(facts.proposal("1", { content: "1".repeat(64) }), facts.proposal("2", { how: "remove" }))],
  [1, facts.proposing(facts.proposal("1", { how: "loosen" }))],
  [1, facts.proposing(facts.proposal("2", { personOnly: "red-at-seal" }))],
);

const PROPOSED = [facts.proposal("1"), facts.proposal("2")];
const ruled = (...allowed) => ({ status: "answered", asked: PROPOSED.map(({ id }) => id), allowed });
export const ruling = weighted(
  [3, ruled()],
  [3, ruled(...PROPOSED.map((one) => facts.leaveFor(one)))],
  [1, ruled(...PROPOSED.map((one) => facts.leaveFor(one, "remove")))],
  [1, facts.CRASHED],
  [1, facts.LIMITED],
);

export const baseline = weighted(
  [8, facts.red("a")],
  [2, facts.GREEN],
  [2, facts.RED_WITHOUT_TESTS],
  [1, facts.TIMEOUT],
  [1, facts.CANNOT_START],
  [1, facts.FAILED_SETUP],
).map((rung) => facts.baselineOf(rung));

export const objections = weighted([3, []], [1, facts.GREEN_ALREADY]);
export const usage = fc.constantFrom(undefined, facts.usageOf(100), facts.usageOf(300, 0.25));
export const note = weighted([3, undefined], [1, "mind the empty input"]);

export const limits = fc.record({
  maxIterations: fc.constantFrom(2, 5, 10),
  fallbacks: weighted([3, undefined], [1, [{ harness: "two" }]]),
  budgetTokens: weighted([8, undefined], [1, 1500]),
  budgetUsd: weighted([8, undefined], [1, 1]),
  budgetTimeMs: weighted([8, undefined], [1, 20_000]),
});

const task = (index) =>
  fc
    .record({
      dependsOn: fc.subarray(TASK_IDS.slice(0, index)),
      gates: fc.constantFrom(["review"], ["review", "security"], ["review", "review"]),
      inPlace: weighted([4, false], [1, true]),
      generate: weighted([4, undefined], [1, true]),
      quorum: weighted([6, undefined], [1, 2], [1, 3]),
      rubric: weighted([6, undefined], [1, "it is general"]),
      adversarial: weighted([12, undefined], [1, true]),
    })
    .map((shape) => facts.taskSpec(TASK_IDS[index], shape));

/** The first event of a run of one to three tasks. */
export const creation = fc
  .tuple(fc.constantFrom(1, 1, 2, 3), fc.tuple(task(0), task(1), task(2)), limits, fc.boolean())
  .map(([count, tasks, settings, inFolder]) => ({ ...facts.created(tasks.slice(0, count), settings), inFolder }));
