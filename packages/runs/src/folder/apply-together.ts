import { type ObjectId, type RunState, UsageError } from "@twokey/core";
import { mainOf, type RunId, required } from "@twokey/core/internal";
import type { VerifyHost, VerifyResult } from "@twokey/verify";
import { check as checkTrees } from "@twokey/verify/internal";
import { findRun, stateFolder } from "@twokey/workspace/internal";
import { ownChange } from "../change/own-change.ts";
import { applyRun, openWriter, type UndoResult } from "./undo.ts";
import { folderNow } from "./write.ts";
export type TogetherResult = { root: string } & (
  | { outcome: "applied"; runs: UndoResult[] }
  /** The work of `runId` does not merge with the folder and the runs before it. */
  | { outcome: "collision"; runId: RunId; collisions: string[] }
  /** The checks of `runId` fail on the merged work. */
  | { outcome: "red"; runId: RunId; check: VerifyResult }
);

/** Merges the work of several runs with the folder and runs the checks of each on that. It applies all, or none. */
export async function applyTogether(
  { cwd, ids, dryRun }: { cwd: string; ids: readonly string[]; dryRun?: boolean },
  host: VerifyHost = {},
): Promise<TogetherResult> {
  const locations = ids.map((id) => findRun(stateFolder(host.home), cwd, id));
  const runs = await Promise.all(locations.map((location) => openWriter(location, true)));
  const first = required(runs[0]);
  const { root } = first.state.project;
  const before = await folderNow(first);
  let tree = before;
  for (const { state, worktree, trees } of runs) {
    const { runId, project, status } = state;
    if (project.root !== root) throw new UsageError(`run ${runId} is of another project, ${project.root}`);
    if (status !== "done")
      throw new UsageError(
        `run ${runId} is not DONE; leave it out, or take it alone with \`twokey runs apply ${runId}\``,
      );
    const { from, whole } = required(await ownChange(worktree.store, state));
    const merged = await trees.merge({ base: from, ours: tree, theirs: whole });
    if (merged.conflicts.length > 0) return { root, outcome: "collision", runId, collisions: merged.conflicts };
    tree = merged.tree;
  }

  const bars = new Map(
    runs.map(({ state }) => [JSON.stringify({ ...mainOf(state)?.contract, goal: state.project.folder }), state]),
  );
  for (const state of bars.values()) {
    const check = await checkMerged(state, tree, host);
    if (check.status !== "PASS") return { root, outcome: "red", runId: state.runId, check };
  }
  if ((await folderNow(first)) !== before)
    throw new UsageError("the folder changed while the checks ran, so nothing was applied; run this again");
  const applied: UndoResult[] = [];
  for (const { runId: id } of locations) applied.push(await applyRun({ id, cwd, dryRun }, host));
  return { root, outcome: "applied", runs: applied };
}

/** Each run has been given leave for its own changes to tests, so the merged tests count as they are. */
function checkMerged(state: RunState, tree: ObjectId, host: VerifyHost): Promise<VerifyResult> {
  const { contract, seal, amending } = required(mainOf(state));
  const { start, contractHash } = required(seal);
  const { sandbox, verifyTimeoutMs: timeoutMs } = state.settings;
  const standard = { contract, allowances: amending.allowances, approve: true, isRepeat: true, timeoutMs };
  const plan = { ...standard, project: state.project, contractHash, sandbox, notes: [], isInProjectStore: true };
  return checkTrees(plan, host, async () => ({ start, tree, notes: [] }));
}
