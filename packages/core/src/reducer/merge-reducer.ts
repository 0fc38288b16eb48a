import type { EventOf } from "../schema/events.ts";
import { firstNotGreen } from "../schema/evidence.ts";
import type { Attempt, TaskState } from "../state/state.ts";

// How the main task's work meets the edits that the user has made in their folder meanwhile.

export function afterMerge(
  task: TaskState,
  attempt: Attempt,
  event: EventOf<"folder.moved" | "merge.checked">,
): TaskState | undefined {
  const { merged } = attempt;
  if (event.type === "folder.moved") {
    const { tree, conflicts } = event;
    return { ...task, attempt: { ...attempt, merged: { tree, conflicts, count: (merged?.count ?? 0) + 1 } } };
  }
  if (merged?.tree !== event.tree || merged.conflicts.length > 0) return undefined;
  const red = firstNotGreen(event);
  return { ...task, attempt: { ...attempt, merged: { ...merged, isGreen: !red, red } } };
}

/** Work that the user's edits have displaced is done again, with its diff as a hint. */
export function afterSync(task: TaskState, { tree, conflicts: paths }: EventOf<"folder.synced">): TaskState {
  const { attempt, seal, mail } = task;
  const synced = { ...task, tree, attempt: attempt && { ...attempt, merged: undefined } };
  if (paths.length === 0 || !seal || !task.tree) return synced;
  const hint = { from: seal.start.tree, to: task.tree, reason: { code: "collision", paths } as const };
  return { ...synced, hint, mail: { ...mail, owes: mail.owes ?? "turn" } };
}

/** After a stop the folder is looked at again. A merge that was green need not be checked twice. */
export function withMergeUntried(attempt: Attempt): Attempt {
  return { ...attempt, merged: attempt.merged?.isGreen ? { ...attempt.merged, count: 0 } : undefined };
}
