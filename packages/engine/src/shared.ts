import { CheckScheduler } from "@twokey/wave/internal";
import type { FolderSnapshot } from "./user-folder.ts";

/** What a plan's tasks have in common by being in one run, for tasks that are not: a queue's items, and a worker's steps. */
export class Shared {
  /** Keeps checks apart. */
  readonly checks = new CheckScheduler();
  /** Has workers too. Since a turn is long, only a red that speaks of contention waits here. */
  readonly turns = new CheckScheduler();
  /** What every new run starts from, in place of the folder as it is by then. */
  readonly folder: FolderSnapshot | undefined;

  constructor(folder?: FolderSnapshot) {
    this.folder = folder;
  }
}
