import { applyTree, mergeTrees } from "@twokey/workspace";
import { type Performer, required } from "./performer.ts";

export const startRound: Performer<"start-round"> = async (run, { task: id, size }) => {
  const { task, start } = await run.sealed(id);
  const tree = task.child ? required(task.tree) : await run.worktree.snapshot(start);
  return { type: "round.started", task: id, size, tree };
};

/** The main task lives in the user's folder, so its winner is merged with whatever they have edited meanwhile. */
export const pick: Performer<"pick"> = async (run, { task: id, winner, mayDrop }) => {
  const { task, start } = await run.sealed(id);
  const { base, candidates } = required(task.round);
  const { tree: theirs } = required(candidates.find(({ number }) => number === winner));
  if (task.child) return { type: "round.finished", task: id, winner, tree: theirs };

  const { worktree } = run;
  const ours = await worktree.snapshot(start);
  const { tree, conflicts: paths } = await mergeTrees(worktree.store, { base, ours, theirs });
  if (paths.length > 0 && mayDrop) return { type: "round.dropped", task: id, winner, paths };
  if (paths.length > 0) return { type: "run.stopped", task: id, reason: { code: "collision", paths } };
  const { replaced, overwritten } = await applyTree(worktree, { start, from: ours, to: tree });
  // An artifact at an ignored path was in the winner's snapshot, and is in none of the folder's.
  const hasArtifacts = task.contract.checks.some(({ kind }) => kind === "artifact");
  return {
    type: "round.finished",
    task: id,
    winner,
    replaced,
    overwritten,
    tree: hasArtifacts ? await worktree.snapshot(start) : tree,
  };
};
