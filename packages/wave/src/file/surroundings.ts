import type { ReadFile } from "./config.ts";

/** All that a wave's plan depends on, beside its file. */
export interface Surroundings {
  /** The folder that the wave's paths start from. */
  cwd: string;
  /** The top of the project, from which lanes are named. */
  root: string;
  read: ReadFile;
  /** The run's own agent, and whether the user chose it. */
  harness: { name: string; isNamed: boolean };
  /** Whether an executor can run here. Undefined for a name that is no harness's. */
  isInstalled(harness: string): boolean | undefined;
  context7Command?: string;
  /** A dry run runs no command, and keeps the agents that are not installed. */
  isDryRun: boolean;
}
