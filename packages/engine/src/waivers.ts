import { type EventOf, type Finding, mainOf, type RunState, type TaskState, UsageError, vetoOf } from "@twokey/core";

/** The task that a run's result is about: the one of its plan that stopped it, or else the main task. */
export function taskInFocus(run: RunState): TaskState | undefined {
  return run.tasks.find(({ id }) => id === run.stop?.task) ?? mainOf(run);
}

/** The findings that block a task's latest tree, each with the id by which a person can waive it. */
export function standingFindings({ attempt }: TaskState): (Finding & { id: string })[] {
  return (vetoOf(attempt)?.findings ?? []).map((finding, index) => ({ id: `F${index + 1}`, ...finding }));
}

export function waiversFor(
  run: RunState,
  wanted: readonly { id: string; reason?: string }[],
): EventOf<"finding.waived">[] {
  const task = taskInFocus(run);
  const findings = task ? standingFindings(task) : [];
  return wanted.map(({ id, reason }) => {
    const found = findings.find((finding) => finding.id === id.toUpperCase());
    if (task && found) return { type: "finding.waived", at: Date.now(), task: task.id, finding: found, reason };
    if (findings.length === 0)
      throw new UsageError(`no finding blocks run ${run.runId}, and a check cannot be waived; drop --waive`);
    throw new UsageError(
      `run ${run.runId} has no finding ${id}; it has ${findings.map((finding) => finding.id).join(", ")}`,
    );
  });
}
