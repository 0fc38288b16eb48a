import { type EventOf, type RunState, UsageError } from "@twokey/core";
import { required, taskInFocus } from "@twokey/core/internal";
import { masked, type Response } from "@twokey/runs/internal";
import { previewApproval } from "@twokey/verify/internal";
import type { Performer } from "../context/performer.ts";
import { isYes } from "./responses.ts";

/** With no one there to say yes, the task stops as it would in an autonomous run. */
export const askApproval: Performer<"ask-approval"> = async (run, { task: id, reason }, signal) => {
  const task = run.task(id);
  const preview = masked(await previewApproval(run.worktree.store, task), run.secrets.mask);
  const put = run.host.approveAmendments?.bind(run.host);
  const ways = { local: put && ((either: AbortSignal) => put(preview, either)), read };
  const answer = await run.control.ask<boolean | string>(async () => ({ kind: "amendments", preview }), ways, signal);
  signal.throwIfAborted();
  if (typeof answer === "string") {
    const noted = { type: "run.noted", note: answer, isAdvice: true } as const;
    if (!task.child) return noted;
    // A plan's task reads no note until it is resumed.
    run.record({ ...noted, at: Date.now() });
  }
  if (answer === true) return { type: "amendments.approved", task: id, tree: required(task.attempt).tree };
  return { type: task.child ? "task.failed" : "run.stopped", task: id, reason };
};

/** Feedback is a refusal that goes back to the worker. */
function read(response: Response): boolean | string {
  return response.kind === "feedback" ? response.text : isYes(response);
}

/** A person can approve only what a stop has shown them. */
export function approvalFor(run: RunState): EventOf<"amendments.approved"> {
  const task = run.stop?.reason.code === "needs-approval" ? taskInFocus(run) : undefined;
  if (!task?.attempt) throw new UsageError(`run ${run.runId} has not stopped for an approval; drop --approve`);
  return { type: "amendments.approved", at: Date.now(), task: task.id, tree: task.attempt.tree };
}
