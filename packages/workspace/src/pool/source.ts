import type { Project } from "@twokey/core/internal";
import type { Store } from "../store/store.ts";

/** What checkouts are made from, and where they are kept. */
export interface Source {
  store: Store;
  project: Project;
  /** The folder of the project's pool. Rooms and workers' checkouts may share it. */
  pool: string;
  /** The user's own folder, if the project is a named worktree of it. */
  origin?: string;
  /** The ignored paths to take from the project, in place of those of Seal. A folder ends in a slash. */
  present?: readonly string[];
  /** Told of each step that may take long. */
  onProgress?(doing: string): void;
}
