import { CheckScheduler } from "@twokey/wave/internal";
import type { FolderSnapshot } from "./user-folder.ts";

/** What is shared by work that goes on side by side in one process: a queue's runs, or the steps on one machine of a cluster. */
export class Shared {
  /** Runs a check again alone if it was red beside another check. */
  readonly checks = new CheckScheduler();
  /** The same beside agents' turns. Those are long, so it is only for output such as "address already in use". */
  readonly turns = new CheckScheduler();
  /** What every new run starts from, in place of the folder as it is by then. */
  readonly folder: FolderSnapshot | undefined;

  constructor(folder?: FolderSnapshot) {
    this.folder = folder;
  }
}
