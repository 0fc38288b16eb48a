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
  /** The limits that a resume with these flags would still find used up, each as the flag that raises it. */
  usedUpLimits(result: RunResult, flags: Readonly<Record<string, string>>): string[];
  /** How each item of a list stands as a queue. */
  queueOf(file: string): Promise<QueueItemRow[]>;
}

export interface QueueItemRow extends Pick<RunResult, "reason" | "evidence"> {
  goal: string;
  status: RunResult["status"] | "PENDING";
  runId: string | null;
  branch: string | null;
  spend: RunResult["spend"] | null;
  pullRequest: string | null;
  error: string | null;
  command: string | null;
}
