import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { apply, createRun, StopReason, step } from "../src/index.ts";
import { amendmentsOf } from "../src/views/status.ts";
import { arbitraryHistory, disturbedHistory, drivenHistory } from "./generated/histories.ts";
import { eventsOf, isAnswer, isGreen, provesBothKeys, sealedContract, tokensIn } from "./generated/oracle.ts";

const SEEDED = { seed: 2, numRuns: 150 };
const STATUSES = ["running", "stopped", "done"];
const PHASES = [
  "drafting",
  "trying",
  "criticising",
  "solving",
  "sealing",
  "preparing",
  "deciding",
  "working",
  "verifying",
  "reviewing",
  "done",
];

describe.each([
  ["arbitrary events", arbitraryHistory],
  ["an engine with arbitrary results", drivenHistory],
  ["a mix of the two", disturbedHistory],
])("under %s", (_name, history) => {
  const always = (check) => fc.assert(fc.property(history, check), SEEDED);

  test("some runs reach DONE, so the properties below are not empty", () => {
    const done = fc.sample(history, SEEDED).filter(({ state }) => state.status === "done");
    expect(done.length).toBeGreaterThanOrEqual(5);
  });

  test("a step changes none of its inputs, and gives the same output again", () =>
    always(({ moves }) =>
      moves.every(({ before, event, after, commands }) =>
        isDeepStrictEqual(step(deepFreeze(before), deepFreeze(event)), { state: after, commands }),
      ),
    ));

  test("states are a closed set, and only a running run has commands", () =>
    always(({ moves }) =>
      moves.every(
        ({ after: { status, tasks }, commands }) =>
          STATUSES.includes(status) &&
          tasks.every(({ phase }) => PHASES.includes(phase)) &&
          (status === "running" || commands.length === 0),
      ),
    ));

  test("the log, read back from JSON, folds to the same state with all its spend", () =>
    always(({ created, log, state }) => {
      expect(JSON.parse(JSON.stringify(log)).reduce(apply, createRun(created))).toEqual(state);
      expect(state.spend.tokens).toBe(tokensIn(log));
    }));

  test("no event changes a sealed contract, its hash or the start tree", () =>
    always(({ created, moves, log, state }) => {
      const sealed = created.tasks.map((spec) => sealedContract(log, spec));
      const holds = ({ seal, contract }, index) => !seal || isDeepStrictEqual(contract, sealed[index]);
      expect(moves.every(({ after }) => after.tasks.every(holds))).toBe(true);
      for (const { id, seal } of state.tasks) {
        const seals = eventsOf(log, id).filter(({ type }) => type === "contract.sealed");
        expect(seals.map(({ contractHash, start }) => ({ contractHash, start }))).toEqual(seal ? [seal] : []);
      }
    }));

  test("no task is done without a green ladder and every gate's sign-off on one tree", () =>
    always(({ created, log, state }) =>
      created.tasks.every((spec, index) => state.tasks[index].phase !== "done" || provesBothKeys(log, spec)),
    ));

  test("a run is DONE only when every task is, and then nothing changes it", () =>
    always(({ moves }) =>
      moves.every(
        ({ before, after }) =>
          (after.status === "done") === after.tasks.every(({ phase }) => phase === "done") &&
          (before.status !== "done" || after === before),
      ),
    ));

  test("no task starts before every contract is sealed and its dependencies have finished", () =>
    always(({ created, log }) =>
      created.tasks.every(({ id, dependsOn }) => {
        const start = log.findIndex(({ type, task }) => type === "task.prepared" && task === id);
        const came = (what, whose) => log.slice(0, start).some(({ type, task }) => type === what && task === whose);
        const isReady = () =>
          created.tasks.every((other) => came("contract.sealed", other.id)) &&
          dependsOn.every((other) => came("task.finished", other));
        return start === -1 || isReady();
      }),
    ));

  test("a ladder that fails or errs is followed by no sign-off and no finish", () =>
    always(({ moves }) =>
      taken(moves, ({ ladder }) => ladder && !isGreen(ladder) && !ladder.proposals).every(
        ({ next }) => next?.type !== "finish" && (next?.type !== "review" || next.gate === "adjudication"),
      ),
    ));

  test("the arbiter is asked about a test once, and never about one that only a person can give up", () =>
    always(({ moves }) =>
      moves.every(({ after, commands }) =>
        commands
          .filter(({ type }) => type === "arbitrate")
          .every(({ task }) => {
            const { attempt, amending } = after.tasks.find(({ id }) => id === task);
            return attempt.ladder.proposals.some(({ id, personOnly }) => !personOnly && !amending.asked.includes(id));
          }),
      ),
    ));

  test("a reviewer's error leads to another review or a stop, and changes nothing that the worker is told", () =>
    always(({ moves }) => {
      for (const { was, is, next } of taken(moves, (event) => event.review && !isAnswer(event))) {
        // A vote that is missing may be the last to come back to a stage that the others have decided.
        if (was.phase !== "reviewing" || was.ballot?.some(({ answer }) => answer)) continue;
        expect(["review", "stop"]).toContain(next.type);
        expect(["reviewer-error", "auth", "budget", undefined]).toContain(next.reason?.code);
        expect([is.iterations, is.attempt, is.streak.failedTurns]).toEqual([
          was.iterations,
          was.attempt,
          was.streak.failedTurns,
        ]);
      }
    }));

  test("a check that could not be judged is never reported as the worker's failure", () =>
    always(({ moves }) =>
      taken(moves, ({ ladder }) => ladder?.rungs.at(-1).status === "error").every(
        ({ next }) => !["no-diff", "repeated-failure", "max-iterations"].includes(next.reason?.code),
      ),
    ));
});

/** Reached in waves.test.ts. */
/** The first is only in old logs, and the others take a plan or a real repository. */
const OUT_OF_REACH = [
  "outage",
  "only-green-in-place",
  "plan-unsound",
  "other-branch",
  "script-failed",
  "batch-rejected",
  "missing-input",
  "max-waves",
  "gave-up",
  "cluster-failed",
];

test("the generated runs stop for every reason that is not the engine's own, and some graphs finish", () => {
  const histories = fc.sample(drivenHistory, SEEDED);
  const reached = new Set(histories.flatMap(({ log }) => log.flatMap(({ reason }) => reason?.code ?? [])));
  const codes = StopReason.options.map(({ shape }) => shape.code.value);
  expect(codes.filter((code) => !reached.has(code))).toEqual([...OUT_OF_REACH, "internal-error", "log-damaged"]);
  expect(histories.some(({ state }) => state.status === "done" && state.tasks.length === 3)).toBe(true);
  const amended = histories.flatMap(({ state }) => (state.status === "done" ? amendmentsOf(state) : []));
  expect(new Set(amended.map(({ by }) => by))).toEqual(new Set(["arbiter", "person"]));
});

/** For each matching event that was taken: its task before and after, and the task's next command. */
function taken(moves, matches) {
  return moves
    .filter(({ before, event, after }) => after !== before && matches(event))
    .map(({ before, event, after, commands }) => ({
      was: before.tasks.find(({ id }) => id === event.task),
      is: after.tasks.find(({ id }) => id === event.task),
      next: commands.find(({ task }) => task === event.task),
    }));
}

function deepFreeze(value) {
  if (typeof value !== "object" || Object.isFrozen(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
