import assert from "node:assert";
import { isGood, isLeaf } from "./model/checks.ts";
import { fileOf } from "./model/script.ts";
import type { World } from "./model/world.ts";

const MOST_EVENTS = 3000;
/** After one of these, a task's work is rightly done or judged again. */
const STARTS_OVER = ["task.returned", "task.reopened", "wave.judged", "round.finished", "round.dropped"];
const NEW_TREE = ["turn.finished", "round.finished", "tree.changed", "acceptance.opened", "contract.sealed"];

const isFinishedTurn = ({ type, turn }) => type === "turn.finished" && turn.status === "completed";
const isSameJson = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const seatOf = ({ task, seat, candidate }) => `${task} ${seat || candidate || 0}`;

/**
 * Holds what reaches the disk against what really happened in the world. It uses no rule of the reducer's. A message
 * that starts with a number is about that invariant.
 */
export class Audit {
  /** The events that are durable. */
  readonly log = [];
  /** What the engine reported as its own errors. */
  readonly errors = [];
  readonly userWords: [file: string, word: string][] = [];
  failure?: Error;
  readonly #world: World;
  readonly #sealed = new Map();
  /** By task, the steps whose results are in the log. */
  readonly #finished = new Map<string, Set<string>>();
  readonly #started = new Set<string>();
  /** The turns that began after the latest note. */
  readonly #upToDate = new Set<string>();
  readonly #metered = new Map<string, number>();
  #booked = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** With the calls that are under way, as far as they were metered. */
  get tokens() {
    return [...this.#metered.values()].reduce((sum, tokens) => sum + tokens, this.#booked);
  }

  durable(event) {
    this.log.push(event);
    this.#hold(this.log.length < MOST_EVENTS, "the run does not end");
    this.#noteSpend(event);
    this.#noteProgress(event);
  }

  agentCalled({ task, role, seat, env, ballot }) {
    if (role === "worker")
      this.#hold(this.#started.delete(seatOf({ task, seat })), "7: a turn began before it was logged");
    const step = role === "worker" ? seat && `candidate ${seat} ${env.TWOKEY_ITERATION}` : ballot;
    this.#hold(!this.#finishedBy(task).has(step), `7: a finished step was repeated: ${task}, ${step}`);
  }

  commandStarted({ type, task, candidate }, state) {
    const isRepeat = type === "verify" && !candidate && this.#finishedBy(task).has("ladder");
    this.#hold(!isRepeat, `7: a finished ladder of ${task} was climbed again`);
    this.#hold(type !== "ask" || !state.settings.autonomous, "5: an autonomous run paused for a person");
  }

  /** The engine has moved from `before` to `state`, and says so. */
  heard(event, before, state) {
    const { type, at } = this.log.at(-1);
    this.#hold(type === event.type && at === event.at, `7: ${event.type} was acted on before it was durable`);
    const [was, is] = [before, state].map(({ tasks }) => tasks.find(({ id }) => id === event.task));
    for (const { id, seal, contract } of state.tasks) {
      const held = this.#sealed.get(id) ?? (seal && { contract, hash: seal.contractHash });
      if (held) this.#sealed.set(id, held);
      const isSame = !held || (held.hash === seal?.contractHash && isSameJson(held.contract, contract));
      this.#hold(isSame, `2: the contract of ${id} changed`);
      if (held) held.contract = contract;
    }
    this.#hold(!before.planning?.planHash || before.planning === state.planning, "2: the plan changed");
    if (type === "contract.sealed")
      this.#hold(event.by !== "autonomous" || state.settings.autonomous, "5: Seal was skipped");
    if (type === "turn.finished" && ["crashed", "cancelled", "limited"].includes(event.turn.status))
      this.#hold(was.iterations === is.iterations, "4: a call that failed cost an iteration");
    if (type === "merge.landed")
      for (const task of before.tasks) if (event.tasks.includes(task.id)) this.#landed(task, event.tree);
    if (type === "acceptance.opened") this.#allWorkIsIn(state, event.tree);
    if (type === "task.finished") this.#done(state, is, event);
  }

  /** Whenever no process is running. */
  atRest() {
    const { folder, truth } = this.#world;
    for (const [file, word] of this.userWords)
      assert(folder[file]?.includes(word), `8: the user's edit of ${file} is lost`);
    const isUntouched = !this.#world.script.inFolder && this.log.every(({ type }) => type !== "folder.writing");
    assert(
      !isUntouched || !/<(?:good|bad|edit)/.test(JSON.stringify(folder)),
      "8: work reached the folder unannounced",
    );
    assert(this.tokens <= truth.tokens, "more was booked than was spent");
  }

  /** Where nothing goes wrong but twokey's death, each task needs one turn, and a converger one for each wave. */
  eachTurnOnce({ tasks, merge }) {
    for (const { id, contract, child } of tasks) {
      const most = contract.job?.mode === "converger" ? 2 : child || !merge ? 1 : 0;
      const turns = this.log.filter((event) => event.task === id && isFinishedTurn(event) && !event.candidate);
      assert(turns.length <= most, `7: ${id} finished ${turns.length} turns`);
    }
  }

  #landed(task, merged: string) {
    const { id, parent, contract, attempt } = task;
    if (parent?.stage !== "body")
      this.#hold(this.#world.truth.greens.has(`${id} ${merged}`), `3: ${id} landed unchecked`);
    if (contract.job?.script === undefined && parent?.stage !== "closing") this.#signedOff(task, attempt.tree);
  }

  #allWorkIsIn({ tasks }, tree: string) {
    const files = this.#world.trees.read(tree);
    for (const { id, child, contract } of tasks)
      this.#hold(!child || !isLeaf(contract) || isGood(files[fileOf(id)]), `the work of ${id} is not in the folder`);
  }

  #done({ tasks, board }, main, { tree, unjudged }) {
    const { truth } = this.#world;
    this.#hold(truth.greens.has(`main ${tree}`), "3: DONE on a tree that was never green");
    this.#signedOff(main, tree);
    const { trees, folder, script } = this.#world;
    const isJudged = unjudged.length > 0 || this.#world.snapshot("folder") === tree;
    this.#hold(isJudged || !script.inFolder, "3: the folder is not what was judged");
    // The user may edit their own file at any moment.
    for (const [file, content] of Object.entries(trees.read(tree)))
      this.#hold(
        file === "mine.txt" || unjudged.length > 0 || folder[file]?.startsWith(content),
        `DONE, and the folder lacks the work on ${file}`,
      );
    this.#hold(
      tasks.every(({ phase }) => phase === "done"),
      "DONE with an unfinished task",
    );
    for (const { blocking, isOpen, addressee, text, gate } of board) {
      this.#hold(!blocking || !isOpen, `DONE with ${text} open`);
      const isForAgent = blocking && !addressee.startsWith("@");
      const word = text.match(/<.*>/)?.[0] ?? text;
      this.#hold(
        !isForAgent || truth.prompts.get(addressee)?.some((prompt) => prompt.includes(word)),
        `${addressee} never read ${gate ?? ""}${text}`,
      );
    }
  }

  #signedOff({ id, contract: { gates, quorum = 1 } }, tree: string) {
    if (this.log.some(({ type, task }) => type === "finding.waived" && task === id)) return;
    for (const { name } of gates) {
      const seats = [0, 1, 2].filter((seat) => this.#world.truth.votes.has(`${id} ${tree} ${name} ${seat}`));
      this.#hold(seats.length * 2 > quorum, `3: ${id} passed without the sign-off of ${name}`);
    }
  }

  #noteSpend(event) {
    if (event.type === "call.metered") this.#metered.set(seatOf(event), event.usage.input);
    else if (event.type === "run.resumed") {
      this.#booked = this.tokens;
      this.#metered.clear();
    } else if (event.usage) {
      this.#metered.delete(seatOf(event));
      this.#booked += event.usage.input;
    }
  }

  #noteProgress(event) {
    const { type, task, candidate, tree } = event;
    if (type === "run.resumed") this.#started.clear();
    if (type === "turn.started") this.#started.add(seatOf(event));
    // An operator's note sends work back to its worker.
    if (type === "turn.started") this.#upToDate.add(seatOf(event));
    if (type.startsWith("run.") && event.note) for (const steps of [this.#finished, this.#upToDate]) steps.clear();
    if (STARTS_OVER.includes(type) || (NEW_TREE.includes(type) && !candidate)) this.#finished.delete(task);
    const finished = this.#finishedBy(task);
    if (isFinishedTurn(event) && candidate && this.#upToDate.has(seatOf(event)))
      finished.add(`candidate ${candidate} ${this.#world.run.task(task).iterations + 1}`);
    if (type === "review.finished" && event.review.status === "answered")
      finished.add(`${task} ${tree} ${event.gate} ${event.seat}`);
    // An error is no result, and a person may have mended a batch.
    const isResult = ({ status, kind }) => status === "pass" || (status === "fail" && kind !== "batch");
    if (type === "ladder.finished" && !candidate && event.ladder.rungs.every(isResult)) finished.add("ladder");
  }

  #finishedBy(task: string) {
    if (!this.#finished.has(task)) this.#finished.set(task, new Set());
    return this.#finished.get(task);
  }

  /** The engine would catch what is thrown here, so the first failure is kept for later. */
  #hold(isTrue: unknown, message: string) {
    if (!isTrue) this.failure ??= new Error(`${message} (at event ${this.log.length + 1})`);
  }
}
