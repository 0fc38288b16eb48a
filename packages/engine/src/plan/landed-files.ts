import path from "node:path";
import type { Attempt, RunState } from "@twokey/core";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { RunContext } from "../drive/context.ts";

/** What the tasks that have landed did to files. Paths are from the root. */
export interface LandedFiles {
  /** Each new file as the task that added it left it, or the last task that was given it. */
  added: Map<string, TreeEntry>;
  /** The files that the plan names in the `owns` or `delivers` of such a task. A glob or a folder gives none. */
  given: Set<string>;
}

const changesOf = new WeakMap<Attempt, readonly TreeChange[]>();

export async function landedFiles({ state, worktree }: RunContext): Promise<LandedFiles> {
  const files: LandedFiles = { added: new Map(), given: new Set() };
  for (const { attempt, child, scope, contract } of landedTasks(state)) {
    if (!attempt || !child?.fork) continue;
    const outputs = contract.job?.script === undefined ? [] : contract.job.outputs.map((output) => output.path);
    const named = [...(scope?.owns ?? []), ...(scope?.delivers ?? []), ...outputs];
    const own = new Set(named.map((file) => path.posix.join(worktree.project.folder, file)));
    for (const file of own) files.given.add(file);
    const changes = changesOf.get(attempt) ?? (await worktree.store.changes(child.fork.tree, attempt.tree));
    changesOf.set(attempt, changes);
    for (const { path: file, before, after } of changes) {
      if (files.added.has(file) ? !own.has(file) : before) continue;
      if (after) files.added.set(file, after);
      else files.added.delete(file);
    }
  }
  return files;
}

function landedTasks({ tasks, merge }: RunState): RunState["tasks"] {
  const done = new Map(tasks.filter(({ phase }) => phase === "done").map((task) => [task.id, task]));
  return (merge?.landings ?? []).flatMap(({ task }) => done.get(task) ?? []);
}
