import type { Decision } from "./commands.ts";
import type { RunState, TaskState } from "./state.ts";
import { ladderError, stoppingRung } from "./stuck.ts";

/** Whether a task has no agent: a frozen script takes its turns, or it has no body at all. */
export function isScripted({ child, contract: { job } }: TaskState): boolean {
  return child !== undefined && (job?.script !== undefined || job?.mode === "gateway");
}

/** A script cannot read feedback, so it runs again only as often as its playbook asks, or after a resume. */
export function decideScript({ planning }: RunState, task: TaskState): Decision {
  const { attempt, iterations, parent, resumedOn } = task;
  const rung = stoppingRung(attempt);
  const run: Decision = { type: "run-script" };
  if (!rung) return run;
  const { fault, logPath } = rung;
  const reason =
    fault?.code === "batch-rejected"
      ? { code: fault.code, detail: fault.detail, statusPath: logPath }
      : (ladderError(attempt) ?? { code: "script-failed" as const, rung });
  if (resumedOn !== undefined && resumedOn === rung.signature)
    return { type: "return", reason: { code: "failed", reason } };
  const isWorthAnother = reason.code === "script-failed" && parent?.stage !== "closing";
  return isWorthAnother && iterations < (planning?.plan?.playbook?.attempts ?? 1) ? run : { type: "stop", reason };
}

/** A rejected batch is read again first: a person may have repaired it, and the script would write over that. */
export function resumeScript(task: TaskState): TaskState | undefined {
  const rung = stoppingRung(task.attempt);
  if (task.phase !== "deciding" || rung?.status !== "fail") return undefined;
  return { ...task, resumedOn: rung.signature, phase: rung.kind === "batch" ? "verifying" : "deciding" };
}
