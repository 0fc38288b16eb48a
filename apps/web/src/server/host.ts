import type { RunResult } from "@twokey/runs";

/** What the CLI provides to the server. */
export interface Host {
  /** Where new runs start, and whose worktrees are listed. */
  cwd: string;
  /** The program and arguments that start twokey's CLI. */
  cli: readonly string[];
  /** Holds the built page. */
  pageFolder: string;
  nextStep(result: RunResult): { advice: string; command?: string };
}
