import type { Head, Start } from "@twokey/core/internal";
import { CheckScheduler } from "@twokey/wave/internal";

/** What a plan's tasks have in common by being in one run, for tasks that are not: a queue's items, and a worker's steps. */
export class Shared {
  /** Keeps checks apart. */
  readonly checks = new CheckScheduler();
  /** Has workers too. Since a turn is long, only a red that speaks of contention waits here. */
  readonly turns = new CheckScheduler();
  /** The user's folder as the first of the runs found it. */
  folder?: { start: Start; head?: Head };
}
