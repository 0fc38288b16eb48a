import path from "node:path";
import { globMatcher } from "@twokey/contract/internal";
import type { RunState, TaskId, TaskState } from "@twokey/core";
import { isScripted } from "@twokey/core/internal";

/** Whether an agent does the task, and can be sent back to it. */
export function takesNotes(task: TaskState): boolean {
  return task.child !== undefined && !task.parent && !isScripted(task);
}

/**
 * The task that owns a path, written as agents write them: from the working folder or the root, perhaps with a line
 * number. Of several, the one that names it most closely, and then the last.
 */
export function ownerOf({ tasks, project: { folder } }: RunState, written: string): TaskId | undefined {
  const bare = written
    .trim()
    .replaceAll("`", "")
    .replace(/(?::\d+(?:[:-]\d+)?|#L\d.*)$/, "");
  const segments = bare.split("/");
  // An absolute path is in a room, whose own name is of no account.
  const readings = bare.startsWith("/") ? segments.map((_, depth) => segments.slice(depth + 1).join("/")) : [bare];
  const files = readings.flatMap((reading) => [path.posix.join(folder, reading), path.posix.normalize(reading)]);
  for (const file of files.map((one) => one.replace(/\/$/, ""))) {
    const claims = tasks.filter(takesNotes).flatMap(({ id, scope }) => {
      const globs = [...(scope?.owns ?? []), ...(scope?.delivers ?? [])].filter((glob) =>
        globMatcher([glob], folder)(file),
      );
      return globs.map((glob) => ({ id, closeness: glob.replace(/[*?].*/s, "").length }));
    });
    const best = claims.toSorted((a, b) => a.closeness - b.closeness).at(-1);
    if (best) return best.id;
  }
  return undefined;
}
