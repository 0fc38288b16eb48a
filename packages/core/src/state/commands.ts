import type { ObjectId, TaskId } from "../schema/ids.ts";
import type { RetryReason } from "../schema/retry-reason.ts";
import type { Stage } from "../schema/stages.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import type { Choice } from "./agent-health.ts";

/** What the reducer asks the engine to do for a task. Each ends in an event. */
export type Command = { task: TaskId } & Decision;

export type Decision =
  | ({ type: "draft" } & Choice)
  | { type: "try-draft" }
  | ({ type: "solve" } & Choice)
  | { type: "seal" }
  | { type: "prepare" }
  | ({ type: "work"; iteration: number; candidate?: number } & Choice)
  | { type: "verify"; tree: ObjectId; candidate?: number }
  | ({ type: "arbitrate" } & Choice)
  /** Puts the open proposals to a person. With no yes, it ends in `reason`. */
  | { type: "ask-approval"; reason: StopReason }
  | { type: "start-round"; size: number }
  /** Ends the round, and whatever else runs in it. With `mayDrop`, a collision has the round done again. */
  | { type: "pick"; winner: number; mayDrop: boolean }
  | {
      type: "review";
      tree: ObjectId;
      gate: string;
      role: Stage["role"];
      seats: { seat: number; agent: number }[];
      notBefore: number;
    }
  /** With `recheck`, a folder that no longer matches `tree` is checked again instead of being reported. */
  | { type: "finish"; tree: ObjectId; recheck: boolean }
  /** Runs the checks on the merge of finished work with the user's folder. */
  | { type: "check-merge"; tree: ObjectId }
  /** Has the main task's work take in the user's edits. */
  | { type: "sync-folder" }
  | ({ type: "plan" } & Choice)
  | { type: "seal-plan" }
  | { type: "start" }
  | { type: "fail"; reason: StopReason }
  | { type: "return"; reason: RetryReason }
  /** Lands as many of these as it can, and at least settles the first. */
  | { type: "land"; tasks: TaskId[] }
  | { type: "ask"; note: number }
  | { type: "pause" }
  | { type: "reopen" }
  | { type: "return-to-owners" }
  | { type: "run-script" }
  | { type: "judge-wave" }
  | { type: "sync" }
  | { type: "accept" }
  /** Ends every step that is under way. */
  | { type: "stop"; reason: StopReason };
