import type { RunState, TaskState } from "@twokey/core";
import type { Output } from "@twokey/core/internal";

/** What a task's snapshot must hold, beyond its artifacts. Acceptance is held to every task's, as the last to land left them. */
export function outputsOf({ tasks, merge }: RunState, { child, contract, base }: TaskState): Output[] {
  if (child) {
    const artifacts = contract.checks.flatMap((check) => (check.kind === "artifact" ? check.path : []));
    return (contract.job?.outputs ?? []).filter(({ path }) => !artifacts.includes(path));
  }
  if (!base || !contract.job) return [];
  const jobs = new Map(tasks.map((task) => [task.id, task.contract.job]));
  const latest = new Map<string, Output>();
  for (const output of (merge?.landings ?? []).flatMap(({ task }) => jobs.get(task)?.outputs ?? [])) {
    // What was in a folder went with it.
    if (output.isDeleted)
      for (const path of latest.keys())
        if (path.startsWith(`${output.path.replace(/\/?[^/]*[*?].*/s, "")}/`)) latest.delete(path);
    latest.set(output.path, output);
  }
  return [...latest.values()];
}

/** The outputs that are known by name before they are made. */
export function namedOutputs({ contract }: Pick<TaskState, "contract">): string[] {
  return (contract.job?.outputs ?? []).flatMap(({ path, isPattern, isDeleted }) =>
    isPattern || isDeleted ? [] : path,
  );
}
