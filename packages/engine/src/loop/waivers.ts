import { type EventOf, type RunState, UsageError } from "@twokey/core";
import { blockingFindings, taskInFocus } from "@twokey/core/internal";

export function waiversFor(
  run: RunState,
  wanted: readonly { id: string; reason?: string }[],
): EventOf<"finding.waived">[] {
  const task = taskInFocus(run);
  const findings = task ? blockingFindings(task) : [];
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
