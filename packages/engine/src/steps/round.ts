import { required } from "@twokey/core/internal";
import { folderNow, mergeIntoFolder } from "@twokey/runs/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";

export const startRound: Performer<"start-round"> = async (run, { task, size }) => {
  const tree = isInFolder(run, task) ? await folderNow(run) : required(run.task(task).tree);
  return { type: "round.started", task, size, tree };
};

/** For a task that lives in the user's folder, the winner is merged with whatever they have edited meanwhile. */
export const pick: Performer<"pick"> = async (run, { task: id, winner, mayDrop }) => {
  const { round, contract } = run.task(id);
  const { base, candidates } = required(round);
  const { tree: work } = required(candidates.find(({ number }) => number === winner));
  if (!isInFolder(run, id)) return { type: "round.finished", task: id, winner, tree: work };

  const { from, to, conflicts: paths, applied } = await mergeIntoFolder(run, { base, work });
  if (paths.length > 0 && mayDrop) return { type: "round.dropped", task: id, winner, paths };
  if (paths.length > 0) return { type: "run.stopped", task: id, reason: { code: "collision", paths } };
  // An artifact at an ignored path was in the winner's snapshot, and is in none of the folder's.
  const tree = contract.checks.some(({ kind }) => kind === "artifact") ? await folderNow(run) : to;
  return { type: "round.finished", task: id, winner, replaced: applied?.replaced ?? from, tree };
};

function isInFolder(run: RunContext, task: string): boolean {
  return run.state.inFolder && !run.task(task).child;
}
