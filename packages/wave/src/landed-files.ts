import path from "node:path";
import type { RunState, TaskId } from "@twokey/core";
import type { Change } from "@twokey/core/internal";
import type { TreeChange, TreeEntry, Worktree } from "@twokey/workspace";

/** What the tasks that have landed did to files. Paths are from the root. */
export interface LandedFiles {
  /** Each new file as the task that added it left it, or the last task that was given it. */
  added: Map<string, TreeEntry & { by: TaskId }>;
  /** The files that the plan names in the `owns` or `delivers` of such a task. A glob or a folder gives none. */
  given: Set<string>;
  /** The protected files of each task that had amendments, as it left them. Undefined is one that it removed. */
  amended: Map<string, TreeEntry | undefined>;
}

/** A run, and where its trees are. */
export interface RunTrees {
  readonly state: RunState;
  readonly worktree: Worktree;
}

const known = new WeakMap<Change, readonly TreeChange[]>();

export async function landedFiles(run: RunTrees): Promise<LandedFiles> {
  const { state, worktree } = run;
  const files: LandedFiles = { added: new Map(), given: new Set(), amended: new Map() };
  const tasks = new Map(state.tasks.map((task) => [task.id, task]));
  for (const { task: by, change } of state.merge?.landings ?? []) {
    const { scope, contract, attempt } = tasks.get(by) ?? {};
    const { proposals = [], protectedEdits = [] } = attempt?.ladder ?? {};
    const amended = new Set(proposals.some(({ how }) => how !== "set-aside") ? protectedEdits : []);
    const outputs = contract?.job?.script === undefined ? [] : contract.job.outputs.map((output) => output.path);
    const named = [...(scope?.owns ?? []), ...(scope?.delivers ?? []), ...outputs];
    const own = new Set(named.map((file) => path.posix.join(worktree.project.folder, file.replace(/\\(.)/g, "$1"))));
    for (const file of own) files.given.add(file);
    for (const { path: file, before, after } of await changesIn(run, change)) {
      const first = files.added.get(file);
      if (before && amended.has(file)) files.amended.set(file, after);
      if (first ? first.by !== by && !own.has(file) && !amended.has(file) : before) continue;
      if (after) files.added.set(file, { ...after, by });
      else files.added.delete(file);
    }
  }
  return files;
}

/** The edits that take a task's own landed work out of a tree again, but for files that another task has changed since. */
export async function withoutOwnWork(run: RunTrees, id: TaskId): Promise<Map<string, TreeEntry | undefined>> {
  const landings = run.state.merge?.landings ?? [];
  const first = landings.findIndex(({ task }) => task === id);
  const edits = new Map<string, TreeEntry | undefined>();
  for (const { task, change } of first === -1 ? [] : landings.slice(first)) {
    for (const { path: file, before } of await changesIn(run, change)) {
      if (task !== id) edits.delete(file);
      else if (!edits.has(file)) edits.set(file, before);
    }
  }
  return edits;
}

async function changesIn({ worktree }: RunTrees, change: Change | undefined): Promise<readonly TreeChange[]> {
  if (!change) return [];
  const changes = known.get(change) ?? (await worktree.store.changes(change.from, change.to));
  known.set(change, changes);
  return changes;
}
