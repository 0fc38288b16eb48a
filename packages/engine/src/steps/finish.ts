import type { ObjectId } from "@twokey/core";
import { type Head, required, type Untimed } from "@twokey/core/internal";
import { folderNow, mergeIntoFolder } from "@twokey/runs/internal";
import { Repository } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";

/** Gives work that has both keys to the user's folder, unless it has been there all along. */
export const finish: Performer<"finish"> = async (run, { task, tree, recheck }) => {
  if (run.state.inFolder) {
    const now = await folderNow(run);
    if (now !== tree && recheck) return { type: "tree.changed", task, tree: now };
    return { type: "task.finished", task, tree, unjudged: await run.worktree.store.changes(tree, now) };
  }
  const latest = required(run.task(task).tree);
  if (latest !== tree) return { type: "tree.changed", task, tree: latest };
  try {
    return await run.trees.withFolder(() => apply(run, { task, tree, recheck }));
  } catch (error) {
    if (error !== run.signal.reason) throw error;
    return { type: "run.stopped", task, reason: { code: "interrupted" } };
  }
};

async function apply(run: RunContext, command: { task: string; tree: ObjectId; recheck: boolean }): Promise<Untimed> {
  const { task, tree, recheck } = command;
  const { head, folder, delivery } = run.state;
  const { latest: base } = required(folder);
  const { bar } = await run.sealed();
  const done = { type: "task.finished", task, tree, install: await run.ports.checks.installFor(bar, tree) } as const;
  if (delivery.asked.branch) return { ...done, unjudged: [], isUnapplied: true };
  const other = base === tree ? undefined : await otherBranch(run);
  if (other && (delivery.asked.commit || delivery.asked.pr)) return { ...done, unjudged: [], isUnapplied: true };
  if (other)
    return { type: "run.stopped", task, reason: { code: "other-branch", sealed: head?.branch, now: other.branch } };

  const checked = run.task(task).attempt?.merged?.tree ?? tree;
  const mayWrite = ({ to }: { to: ObjectId }) => !recheck || to === tree || to === checked;
  const { from, to, conflicts, applied } = await mergeIntoFolder(run, { base, work: tree, mayWrite });
  if (conflicts.length > 0 || (!applied && from !== to)) return { type: "folder.moved", task, tree: to, conflicts };
  return { ...done, unjudged: applied && to !== tree ? await run.worktree.store.changes(checked, to) : [] };
}

export const checkMerged: Performer<"check-merge"> = async (run, { task, tree }, signal) => {
  const rungs = await run.ports.checks.merged(await run.sealed(task), tree, signal);
  return { type: "merge.checked", task, tree, rungs };
};

export const syncFolder: Performer<"sync-folder"> = async (run, { task }) => {
  const folder = await folderToTakeIn(run);
  const sides = { base: required(run.state.folder).latest, ours: folder, theirs: required(run.task(task).tree) };
  return { type: "folder.synced", task, folder, ...(await run.trees.merge(sides)) };
};

/** The user's folder, for a resumed run to go on from. What they have on another branch is nothing to the run. */
export function folderToTakeIn(run: RunContext): Promise<ObjectId> {
  const { latest, isStale } = required(run.state.folder);
  if (!isStale) return Promise.resolve(latest);
  return run.trees.withFolder(async () => ((await otherBranch(run)) ? latest : folderNow(run)));
}

/** What is checked out, if that is not the branch of Seal. A named worktree is put back on its own by the commit. */
async function otherBranch({ state, origin }: RunContext): Promise<Head | undefined> {
  if (!state.head || origin) return undefined;
  const now = await new Repository(state.project.root).head();
  return now.branch === state.head.branch ? undefined : now;
}
