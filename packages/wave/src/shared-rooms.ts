import type { TaskId } from "@twokey/core";
import { CleanRoom, type RoomPlan } from "@twokey/workspace";

/** The clean rooms that a plan's tasks take turns in. One is added only when all are in use. */
export class SharedRooms {
  readonly #most: number;
  readonly #free: { room: CleanRoom; lastUser: TaskId }[] = [];
  readonly #waiting: (() => void)[] = [];
  #count = 0;

  constructor(most: number) {
    this.#most = most;
  }

  async use<Result>(task: TaskId, plan: RoomPlan, work: (room: CleanRoom) => Promise<Result>): Promise<Result> {
    while (this.#free.length === 0 && this.#count >= this.#most)
      await new Promise<void>((wake) => this.#waiting.push(wake));
    // The room that a task used last holds most of its tree, and its dependencies.
    const [known] = this.#free.splice(
      this.#free.findIndex(({ lastUser }) => lastUser === task),
      1,
    );
    const room = known?.room ?? new CleanRoom({ ...plan, slot: ++this.#count });
    try {
      if (known) room.refit(plan);
      return await work(room);
    } finally {
      this.#free.push({ room, lastUser: task });
      this.#waiting.shift()?.();
    }
  }
}
