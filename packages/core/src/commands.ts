import type { ObjectId, TaskId } from "./ids.ts";
import type { Stage } from "./stages.ts";
import type { Choice } from "./standing.ts";
import type { StopReason } from "./stop-reason.ts";

/** What the reducer asks the engine to do for a task. Each ends in an event. */
export type Command = { task: TaskId } & Decision;

export type Decision =
  | ({ type: "draft" } & Choice)
  | { type: "try-draft" }
  | ({ type: "solve" } & Choice)
  | { type: "seal" }
  | { type: "prepare" }
  | ({ type: "work"; iteration: number } & Choice)
  | { type: "verify"; tree: ObjectId }
  | {
      type: "review";
      tree: ObjectId;
      gate: string;
      role: Stage["role"];
      seats: { seat: number; agent: number }[];
      notBefore: number;
    }
  | { type: "try-in-place" }
  /** With `recheck`, a folder that no longer matches `tree` is judged again instead of being reported. */
  | { type: "finish"; tree: ObjectId; recheck: boolean }
  | { type: "stop"; reason: StopReason };
