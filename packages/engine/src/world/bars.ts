import { isDeepStrictEqual } from "node:util";
import type { TaskId, TaskState } from "@twokey/core";
import type { Start } from "@twokey/core/internal";
import { type Bar, readBar } from "@twokey/verify";
import type { Worktree } from "@twokey/workspace";

/** A bar lists every file of its tree, so those of tasks that are long done are let go. */
const MOST_KEPT = 32;

/** Each task's contract, as read against its start tree. */
export class Bars {
  readonly #worktree: Worktree;
  readonly #held = new Map<TaskId, { start: Start; bar: Bar }>();

  constructor(worktree: Worktree) {
    this.#worktree = worktree;
  }

  async read({ id, contract }: TaskState, start: Start): Promise<Bar> {
    const { project, store } = this.#worktree;
    const held = this.#held.get(id);
    const isCurrent = held?.bar.contract === contract && isDeepStrictEqual(held.start, start);
    const bar = isCurrent ? held.bar : await readBar(contract, project, store, start.tree);
    this.#held.delete(id);
    this.#held.set(id, { start, bar });
    const [oldest] = this.#held.keys();
    if (oldest !== undefined && this.#held.size > MOST_KEPT) this.#held.delete(oldest);
    return bar;
  }
}
