import fc from "fast-check";
import { commandsFor, createRun, step } from "../../src/index.ts";
import { chooseAgent } from "../../src/state/agent-health.ts";
import * as facts from "../facts.ts";
import * as any from "./results.ts";

// A history is a run as it was played: `created`, its `moves`, the `log` of the events taken, and the last `state`.

const event = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
const task = any.weighted([16, "a"], [2, "b"], [1, "c"], [1, "unknown"]);
const tree = any.weighted([4, facts.tree("1")], [1, facts.tree("2")]);
const start = tree.map((id) => ({ ...facts.START, tree: id }));
const contractHash = fc.constantFrom(facts.HASH, "b".repeat(64));
const gate = any.weighted([3, "review"], [1, "security"]);

const OTHER_CONTRACT = facts.taskSpec("other").contract;

/** Any event, with no regard for what came before. Later steps weigh more, or chance would never get to DONE. */
const strayEvent = fc.oneof(
  ...[
    [1, any.creation],
    [1, event("run.stopped", { reason: fc.constant({ code: "interrupted" }) })],
    [1, event("folder.moved", { task, tree, conflicts: fc.constant([]) })],
    [1, event("run.ticked")],
    [2, event("draft.written", { task, draft: fc.constant({ status: "drafted", contract: OTHER_CONTRACT }) })],
    [2, event("draft.tried", { task, tree, objections: any.objections })],
    [1, event("draft.edited", { task, contract: fc.constant(OTHER_CONTRACT) })],
    [1, event("draft.returned", { task, feedback: fc.constant("more cases") })],
    [1, event("finding.waived", { task, finding: fc.constant(facts.veto("too narrow").findings[0]) })],
    [1, event("arbiter.answered", { task, ruling: any.ruling })],
    [1, event("amendments.approved", { task, tree })],
    [1, event("tree.changed", { task, tree })],
    [3, event("run.resumed", { note: any.note, settings: fc.constant(facts.SETTINGS) })],
    [4, event("contract.sealed", { task, contractHash, start })],
    [4, event("task.prepared", { task, baseline: any.baseline })],
    [4, event("turn.started", { task })],
    [6, event("turn.finished", { task, tree, turn: any.turn, usage: any.usage })],
    [6, event("ladder.finished", { task, tree, ladder: any.ladder })],
    [
      12,
      event("review.finished", {
        task,
        tree,
        gate,
        review: any.review,
        seat: any.weighted([6, 0], [1, 1], [1, 2]),
        pending: any.weighted([6, 0], [1, 1]),
      }),
    ],
    [12, event("task.finished", { task, tree, unjudged: fc.constant([]) })],
  ].map(([weight, arbitrary]) => ({ weight, arbitrary })),
);

/** All that chance decides in one move. */
const luck = fc.record({
  choice: fc.nat(5),
  mishap: any.weighted([60, "none"], [1, "interrupt"], [1, "kill"]),
  isApproved: any.weighted([12, true], [1, false]),
  isEdited: any.weighted([5, false], [1, true]),
  tree: any.tree,
  baseline: any.baseline,
  turn: any.turn,
  ladder: any.ladder,
  review: any.review,
  ruling: any.ruling,
  objections: any.objections,
  usage: any.usage,
  note: any.note,
  limits: any.limits,
});

const historyOf = (move, maxLength) =>
  fc.tuple(any.creation, fc.array(move, { maxLength, size: "max" })).map(([created, moves]) => play(created, moves));

const strayMove = strayEvent.map((stray) => () => stray);
const engineMove = luck.map((rolled) => (state) => nextEvent(state, rolled));

/** Mostly illegal events, in any order. */
export const arbitraryHistory = historyOf(strayMove, 800);

/** An engine that does as it is asked, with arbitrary results. Now and then it is interrupted or killed. */
export const drivenHistory = historyOf(engineMove, 100);

/** The same engine with stray events in between, which so arrive in states that chance alone seldom reaches. */
export const disturbedHistory = historyOf(fc.oneof(engineMove, strayMove), 200);

/** A few rolls, for an engine to repeat without end. */
export const habit = fc.array(luck, { minLength: 1, maxLength: 6 });

/** Answers one of the commands that are owed, or ends one of the turns that are running. */
export function answer(state, luck, chosen?) {
  const running = state.tasks.filter(({ phase }) => phase === "working").map(({ id }) => ({ type: "end", task: id }));
  const owed = [...commandsFor(state), ...running];
  const { type, task, tree, gate, agent, seats, recheck, reason } = chosen ?? owed[luck.choice % owed.length];
  const { contract, probes, attempt } = state.tasks.find(({ id }) => id === task);
  const { turn, objections = [], usage } = luck;
  const hasAnswered = turn.status === "completed" || turn.status === "blocked";
  const sealed = { type: "contract.sealed", contractHash: facts.HASH, by: "user", start: facts.START };
  const finished = { type: "task.finished", tree, unjudged: [] };
  const conflicts = luck.choice % 2 ? ["a.js"] : [];
  const edited = { type: state.inFolder ? "tree.changed" : "folder.moved", tree: luck.tree, conflicts };
  const answers = {
    draft: {
      type: "draft.written",
      agent,
      usage,
      draft: hasAnswered ? { status: "drafted", contract: { ...contract, goal: "as drafted" } } : turn,
    },
    "try-draft": { type: "draft.tried", tree: facts.START.tree, objections },
    solve: { type: "draft.solved", agent, usage, turn, ...(hasAnswered && { objections }) },
    seal: luck.isApproved ? sealed : { type: "run.stopped", reason: { code: "seal-rejected" } },
    prepare: { type: "task.prepared", baseline: luck.baseline },
    work: { type: "turn.started" },
    end: {
      type: "turn.finished",
      agent: agent ?? chooseAgent(state, "worker").agent,
      turn: luck.turn,
      tree: luck.tree,
      usage: luck.usage,
    },
    verify: { type: "ladder.finished", tree, ladder: { ...luck.ladder, replayed: probes.length } },
    review: {
      type: "review.finished",
      tree,
      gate,
      ...seats?.[luck.choice % seats.length],
      review: luck.review,
      usage: luck.usage,
    },
    arbitrate: { type: "arbiter.answered", agent, usage, ruling: luck.ruling },
    "ask-approval":
      luck.choice % 2 ? { type: "amendments.approved", tree: attempt?.tree } : { type: "run.stopped", reason },
    "check-merge": { type: "merge.checked", tree, rungs: luck.ladder.rungs },
    "sync-folder": { type: "folder.synced", folder: luck.tree, tree: luck.tree, conflicts },
    finish: recheck && luck.isEdited ? edited : finished,
    stop: { type: "run.stopped", reason },
  };
  return { ...answers[type], task, at: state.updatedAt + 1000 };
}

function nextEvent(state, luck) {
  if (state.status !== "running" || luck.mishap === "kill") {
    return { type: "run.resumed", note: luck.note, settings: { ...facts.SETTINGS, ...luck.limits } };
  }
  return luck.mishap === "interrupt" ? { type: "run.stopped", reason: { code: "interrupted" } } : answer(state, luck);
}

function play(created, players) {
  let state = createRun(created);
  const moves = players.map((eventFor) => {
    const before = state;
    const event = { ...eventFor(before), at: before.updatedAt + 1000 };
    const { state: after, commands } = step(before, event);
    state = after;
    return { before, event, after, commands };
  });

  const log = moves.filter(({ before, after }) => after !== before).map(({ event }) => event);
  return { created, moves, state, log, [fc.toStringMethod]: () => fc.stringify([created, ...log]) };
}
