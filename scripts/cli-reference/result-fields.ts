import type { RunResult } from "../../packages/engine/src/index.ts";

/** What `--json` prints for a run. The type checker refuses a field that is missing here, or gone from the result. */
export const RESULT_FIELDS: Record<keyof RunResult | "next", string> = {
  runId: "the run's id",
  status: "`DONE`, `FAILED`, `ABORTED`, `INTERRUPTED` or `RUNNING`",
  reason:
    "why it stopped: `code`, `message`, that code's details, and the `task` of a plan that did; null when `DONE` or `RUNNING`",
  goal: "the goal",
  folder: "where the run was started",
  contractHash: "the hash taken at Seal",
  iterations: "the worker turns that counted",
  candidates: "the attempts in each iteration",
  spend: "tokens, calls and cost; see [Spend](spend.md)",
  startedAt: "the start, in ISO 8601",
  elapsedMs: "the time spent running",
  logPath: "the run log",
  receiptPath: "the [receipt](receipts.md); null unless `DONE`",
  tasks: "each task's `id` and `status`",
  contract: "the goal, the checks and what is protected",
  settings: "the agents, limits and timeouts",
  agents: "for each role, the agents that played it, with their models as they named them",
  sameModel: "whether the reviewer's model also did some of the work; null before any review",
  snapshots: "the `start` and `latest` trees, and the `gitDir` that keeps them",
  changes: "each file changed since the start: `path`, `change` and, unless it is binary, `lines`",
  checks: "the rungs of the latest ladder, or of the baseline, each with `command`, `status` and `message`",
  review: "`verdict`, `findings` and the votes at the `gates`, on the latest tree; null if no reviewer was asked",
  flags: "what the tripwire and the probes pointed out to the reviewers",
  criteria: "each criterion's `id` and `text`, and the checks that it is `coveredBy`",
  predecessor: "the `runId` and `contractHash` of the run whose bar this one replaced, or null",
  caveats: "what weakens the verdict, each with `code` and `message`",
  plan: "the sealed `plan`, its `planHash` and `mode`, whether what landed `isApplied`, and a report on each of the `tasks`; or null",
  modeChanges: "each change of run mode on a resume: `at`, `from` and `to`",
  winner: "the candidate that won the latest iteration, or null",
  overwritten: "your ignored files that had to make way, each with its `path` and the `tree` that keeps it",
  worktree:
    "the [named worktree](worktrees.md#json): `name`, `branch`, `path`, `origin`, `commit`, `since` and `error`; or null",
  next: "`advice`, and a `command` to paste when there is one",
};
