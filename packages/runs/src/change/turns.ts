import { type ObjectId, type RunEvent, type RunState, type TaskId, UsageError } from "@twokey/core";
import { type Change, counted, iterationsOf, MAIN_TASK, type Merit, rankingOf } from "@twokey/core/internal";
import type { Store } from "@twokey/workspace";
import { ownChange } from "./own-change.ts";

/** One iteration of a task, as the change that it made. */
export interface TurnChange extends Change {
  task: TaskId;
  iteration: number;
  /** Under best-of-N: the candidate whose work it is, out of how many, and why that one. */
  winner?: { candidate: number; of: number; why: string };
}

/** Which part of a run's work is meant. With neither, it is all. */
export interface ChangeQuery {
  task?: TaskId;
  iteration?: number;
}

const WHY: Record<Merit, string> = {
  green: "its checks were the first to pass",
  lacksOnlyLeave: "it lacks only leave to change tests",
  fewerProposals: "it changes fewer protected tests",
  finishedTurn: "the others did not finish their turns",
  moreRungs: "it passed more of the checks",
  couldBeJudged: "the others' checks could not run to their end",
  moreTests: "it passed more tests",
  moreHeldOut: "it failed fewer held-out tests",
  changedSomething: "the others changed nothing",
  fewerTokens: "it got as far with fewer tokens",
};

/** What a log says of each iteration's own change. A run's state keeps only the latest. */
export class Turns {
  readonly all: TurnChange[] = [];
  /** The tree on which each task's current iteration began. A turn that was cut short is part of the next. */
  readonly #begun = new Map<TaskId, ObjectId>();
  /** The work of each task that had landed before it was sent back. */
  readonly #landed = new Map<TaskId, Change[]>();

  add(event: RunEvent, before: RunState | undefined, after: RunState): void {
    if (event.type === "task.reopened" || event.type === "acceptance.returned") this.#noteLanded(before, after);
    const [was, is] = [before, after].map((state) =>
      "task" in event ? state?.tasks.find(({ id }) => id === event.task) : undefined,
    );
    if (!was || !is) return;
    if (event.type === "task.returned") this.#begun.delete(is.id);
    const opens = event.type === "round.started" || (event.type === "turn.started" && !is.round);
    const start = opens ? (event.tree ?? was.tree) : undefined;
    if (start && !this.#begun.has(is.id)) this.#begun.set(is.id, start);
    const from = this.#begun.get(is.id);
    if (iterationsOf(is) <= iterationsOf(was) || !from || !is.tree) return;
    this.#begun.delete(is.id);
    const merit = was.round && rankingOf(was.round).merit;
    const of = was.round?.candidates.length ?? 1;
    const winner =
      event.type === "round.finished" && of > 1
        ? { candidate: event.winner, of, why: merit ? WHY[merit] : "no other did better" }
        : undefined;
    this.all.push({ task: is.id, iteration: iterationsOf(is), from, to: is.tree, winner });
  }

  /** The two trees of a part of the run's work. It writes trees to `store`. */
  async changeOf(
    store: Store,
    state: RunState,
    { task: id = MAIN_TASK, iteration }: ChangeQuery,
  ): Promise<Change | undefined> {
    const task = state.tasks.find((one) => one.id === id);
    if (!task) throw new UsageError(`run ${state.runId} has no task ${id}`);
    if (iteration !== undefined) {
      const turn = this.all.find((one) => one.task === id && one.iteration === iteration);
      if (!turn)
        throw new UsageError(
          `${task.child ? `task ${id}` : `run ${state.runId}`} has had ${counted(iterationsOf(task), "iteration")}`,
        );
      return turn;
    }
    if (!task.child) return ownChange(store, state).then((change) => change && { from: change.from, to: change.whole });
    const tries = [
      ...(this.#landed.get(id) ?? []),
      ...(task.base && task.tree ? [{ from: task.base, to: task.tree }] : []),
    ];
    const latest = tries.pop();
    if (!latest) return undefined;
    // The latest try began on a tree that holds the earlier ones, so those are taken out of it.
    const earlier = await Promise.all(tries.toReversed().map(({ from, to }) => store.changes(from, to)));
    return {
      from: await store.patch(latest.from, new Map(earlier.flat().map(({ path, before }) => [path, before]))),
      to: latest.to,
    };
  }

  #noteLanded(before: RunState | undefined, after: RunState): void {
    const open = new Set(after.tasks.filter(({ phase }) => phase !== "done").map(({ id }) => id));
    for (const { id, phase, base, tree } of before?.tasks ?? [])
      if (phase === "done" && open.has(id) && base && tree)
        this.#landed.set(id, [...(this.#landed.get(id) ?? []), { from: base, to: tree }]);
  }
}
