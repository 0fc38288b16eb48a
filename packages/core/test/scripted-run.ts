import { apply, commandsFor, createRun, RunEvent } from "../src/index.ts";
import { baselineOf, COMPLETED, created, GREEN, HASH, ladderOf, red, START, taskSpec, tree } from "./facts.ts";

/** A run of one task, sealed and prepared. */
export function prepared({ baseline = [red("0")], gates, inPlace, contract, ...settings } = {}) {
  return new ScriptedRun(created([taskSpec("main", { gates, inPlace, ...contract })], settings))
    .seal()
    .prepare(...baseline);
}

/** Plays the engine's part. Each method answers the reducer's next command, and throws if another was asked for. */
export class ScriptedRun {
  now = 0;

  constructor(event) {
    this.state = createRun(event);
  }

  get next() {
    return commandsFor(this.state)[0];
  }

  get task() {
    return this.state.tasks[0];
  }

  get stopReason() {
    return this.next.reason;
  }

  after(ms) {
    this.now += ms;
    return this;
  }

  record(event) {
    const next = apply(this.state, RunEvent.parse({ at: this.now, ...event }));
    if (next === this.state) throw new Error(`${event.type} was refused`);
    this.state = next;
    return this;
  }

  seal() {
    return this.#answer("seal", { type: "contract.sealed", contractHash: HASH, by: "user", start: START });
  }

  prepare(...rungs) {
    return this.#answer("prepare", { type: "task.prepared", baseline: baselineOf(...rungs) });
  }

  startTurn() {
    return this.#answer("work", { type: "turn.started" });
  }

  /** A worker's turn that leaves the tree named by `digit`. */
  turn(digit, turn = COMPLETED, more = {}) {
    const { task, agent } = this.next;
    return this.startTurn().record({ type: "turn.finished", task, agent, turn, tree: tree(digit), ...more });
  }

  verify(...rungs) {
    return this.#answer("verify", {
      type: "ladder.finished",
      ladder: { ...ladderOf(...rungs), replayed: this.task.probes.length || undefined },
    });
  }

  fails(digit, rung = red(digit)) {
    return this.turn(digit).verify(rung);
  }

  passes(digit) {
    return this.turn(digit).verify(GREEN);
  }

  review(review, more = {}) {
    return this.#answer("review", { type: "review.finished", review, ...this.next.seats?.[0], ...more });
  }

  /** One round of a panel: a result for each seat that is asked. */
  votes(...reviews) {
    const { seats, ...command } = this.next;
    if (seats?.length !== reviews.length) throw new Error(`${reviews.length} votes for ${JSON.stringify(this.next)}`);
    for (const [index, review] of reviews.entries()) {
      this.record({
        ...command,
        ...seats[index],
        type: "review.finished",
        review,
        pending: reviews.length - index - 1,
      });
    }
    return this;
  }

  draft(
    draft = {
      status: "drafted",
      contract: taskSpec("drafted", { adversarial: this.task.contract.adversarial }).contract,
    },
  ) {
    return this.#answer("draft", { type: "draft.written", draft });
  }

  tryDraft(objections = []) {
    return this.#answer("try-draft", { type: "draft.tried", tree: START.tree, objections });
  }

  solve(objections = []) {
    return this.#answer("solve", { type: "draft.solved", turn: COMPLETED, objections });
  }

  finish() {
    return this.#answer("finish", { type: "task.finished", unjudged: [] });
  }

  editFolder(digit) {
    return this.record({ type: "tree.changed", task: this.task.id, tree: tree(digit) });
  }

  stop() {
    return this.#answer("stop", { type: "run.stopped", reason: this.stopReason });
  }

  interrupt() {
    return this.record({ type: "run.stopped", reason: { code: "interrupted" } });
  }

  resume({ note, ...settings } = {}) {
    return this.record({ type: "run.resumed", note, settings: { ...this.state.settings, ...settings } });
  }

  #answer(type, event) {
    if (this.next?.type !== type) throw new Error(`expected ${type}, but was asked for ${JSON.stringify(this.next)}`);
    return this.record({ ...this.next, ...event });
  }
}
