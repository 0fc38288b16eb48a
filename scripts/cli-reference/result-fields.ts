import type { RunResult } from "../../packages/engine/src/index.ts";

/** What `--json` prints for a run. The type checker refuses a field that is missing here, or gone from the result. */
export const RESULT_FIELDS: Record<keyof RunResult | "next", string> = {
  runId: "the run's id",
  status: "`DONE`, `FAILED`, `ABORTED`, `INTERRUPTED` or `RUNNING`",
  reason: "why it stopped: `code`, `message` and that code's details; null when `DONE` or `RUNNING`",
  goal: "the goal",
  folder: "where the run was started",
  contractHash: "the hash taken at Seal",
  iterations: "the worker turns that counted",
  candidates: "attempts at each task: 1",
  spend: "tokens, calls and cost; see [Spend](spend.md)",
  startedAt: "the start, in ISO 8601",
  elapsedMs: "the time spent running",
  logPath: "the run log",
  tasks: "each task's `id` and `status`",
  contract: "the goal, the checks and what is protected",
  settings: "the agents, limits and timeouts",
  agents: "for each role, the agents that played it, with their models as they named them",
  sameModel: "whether the reviewer's model also did some of the work; null before any review",
  snapshots: "the `start` and `latest` trees, and the `gitDir` that keeps them",
  changes: "each file changed since the start: `path`, `change` and, unless it is binary, `lines`",
  checks: "the rungs of the latest ladder, or of the baseline, each with `command`, `status` and `message`",
  review: "`verdict` and `findings` on the latest tree; null if the reviewer was not asked",
  caveats: "what weakens the verdict, each with `code` and `message`",
  next: "`advice`, and a `command` to paste when there is one",
};
