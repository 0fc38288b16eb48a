import type { AgentFailure, Role, Session, Usage } from "./agent.ts";
import type { Project, Start, TaskSpec } from "./events.ts";
import type { Baseline, Divergence, FileChange, LadderResult, Review, Turn } from "./evidence.ts";
import type { ObjectId, RunId, Sha256, TaskId } from "./ids.ts";
import type { AgentSpec, Settings } from "./settings.ts";
import type { Spend } from "./spend.ts";
import type { Standing } from "./standing.ts";
import type { StopReason } from "./stop-reason.ts";

export type TaskPhase = "sealing" | "preparing" | "deciding" | "working" | "verifying" | "reviewing" | "done";

/** One iteration: the tree that a turn left, and what was made of it. */
export interface Attempt {
  iteration: number;
  turn: Turn;
  tree: ObjectId;
  /** The turn left the tree as it found it. */
  idle: boolean;
  ladder?: LadderResult;
  /** Answers only, in gate order. */
  reviews: { gate: string; review: Extract<Review, { status: "answered" }> }[];
  /** How often the folder changed under a finished review. */
  rechecks: number;
}

/** The evidence for being stuck. A resume starts it afresh. */
export interface Streak {
  /** Oldest first. */
  attempts: readonly Attempt[];
  /** Calls in a row to the worker, and to the reviewer, that gave nothing to use. */
  failedTurns: readonly AgentFailure[];
  failedReviews: readonly Review[];
}

export interface TaskState extends TaskSpec {
  phase: TaskPhase;
  seal?: { contractHash: Sha256; start: Start };
  baseline?: Baseline;
  iterations: number;
  /** The latest snapshot of the worker's folder. */
  tree?: ObjectId;
  attempt?: Attempt;
  streak: Streak;
  /** Present once the latest red result has been tried in the user's own folder. */
  trial?: { divergence?: Divergence };
  session?: Session;
  /** The call to an agent that has not finished, and what it has used so far. */
  openCall?: { role: Role; usage?: Usage };
  unjudged: readonly FileChange[];
}

export interface RunState {
  runId: RunId;
  goal: string;
  project: Project;
  settings: Settings;
  status: "running" | "stopped" | "done";
  stop?: { reason: StopReason; task?: TaskId };
  /** In the order given, which is the order in which ready tasks start. */
  tasks: readonly TaskState[];
  /** Every note from the operator, and how many of them a worker has finished a turn with. */
  notes: readonly string[];
  notesRead: number;
  /** Finished calls only. `spendOf` adds the open ones. */
  spend: Spend;
  /** For each role, one for each agent of its chain. */
  standings: Partial<Record<Role, readonly Standing[]>>;
  /** The agents that have played each role, the latest last, with their models as they named them. */
  cast: Partial<Record<Role, readonly AgentSpec[]>>;
  createdAt: number;
  updatedAt: number;
  /** Time spent running, without pauses at Seal or between a stop and its resume. */
  elapsedMs: number;
}

export const NO_STREAK: Streak = { attempts: [], failedTurns: [], failedReviews: [] };
