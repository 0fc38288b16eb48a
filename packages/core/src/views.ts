import type { Caveat } from "./evidence.ts";
import { isSameModel } from "./models.ts";
import type { RunState, TaskState } from "./state.ts";

export type RunStatus = "DONE" | "FAILED" | "ABORTED" | "INTERRUPTED" | "RUNNING";
export type TaskStatus = RunStatus | "PENDING";

/** The log cannot tell a live run from a killed one, so `isLive` says whether a process still drives it. */
export function runStatus({ status, stop }: RunState, isLive: boolean): RunStatus {
  if (status === "done") return "DONE";
  if (!stop) return isLive ? "RUNNING" : "INTERRUPTED";
  if (stop.reason.code === "interrupted") return "INTERRUPTED";
  return stop.reason.code === "max-iterations" || stop.reason.code === "setup-failed" ? "FAILED" : "ABORTED";
}

export function taskStatus(run: RunState, task: TaskState, isLive: boolean): TaskStatus {
  if (task.phase === "done") return "DONE";
  const isWaiting = run.tasks.some(({ id, phase }) => task.dependsOn.includes(id) && phase !== "done");
  return isWaiting ? "PENDING" : runStatus(run, isLive);
}

export function caveatsOf({ baseline, attempt, unjudged }: TaskState): Caveat[] {
  const caveats = [...(baseline?.caveats ?? [])];
  const { protectedEdits = [], renamedTests = [] } = attempt?.ladder ?? {};
  if (protectedEdits.length > 0) caveats.push({ code: "protected-files-edited", paths: protectedEdits });
  for (const { from, to } of renamedTests) caveats.push({ code: "test-renamed", from, to });
  if (unjudged.length > 0) caveats.push({ code: "changed-after-review", paths: unjudged.map(({ path }) => path) });
  return caveats;
}

/** Whether the latest review came from a model that also did some of the work; undefined before any review. */
export function isSelfReviewed({ cast }: RunState): boolean | undefined {
  const reviewer = cast.approver?.at(-1);
  return reviewer && (cast.worker ?? []).some((worker) => isSameModel(worker, reviewer));
}
