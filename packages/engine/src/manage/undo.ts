import fs from "node:fs";
import { mainOf, type ObjectId, type RunId, type Start, UsageError } from "@twokey/core";
import {
  applyTree,
  diffStat,
  type FileStat,
  mergeTrees,
  Store,
  settleApply,
  settleLoan,
  Worktree,
} from "@twokey/workspace";
import type { RunQuery } from "../runs.ts";
import { findRun, type RunLocation, runsIn, stateFolder, storeFolder } from "../state/layout.ts";
import { liveRun, lockProject } from "../state/lock.ts";
import { CommitRecord, readRecord } from "../state/worktree-records.ts";
import { type OwnChange, ownChange, readState } from "./own-change.ts";
import { readRunRecord, writeRunRecord } from "./records.ts";

export interface UndoRequest extends RunQuery {
  /** Puts back what an undo took out. */
  redo?: boolean;
  dryRun?: boolean;
}

export interface UndoResult {
  runId: RunId;
  /** With `collision`, nothing was changed. */
  outcome: "undone" | "redone" | "nothing-to-do" | "collision";
  dryRun: boolean;
  /** The folder that the run worked in: the project's root, or a named worktree. */
  root: string;
  /** What was done to the folder, or would be. */
  changes: FileStat[];
  collisions: string[];
  /** The commit that holds the run's change, if twokey made one. It stays. */
  commit: string | null;
  /** The run was killed in a turn, whose edits are in no snapshot and so stay. */
  hasUnloggedTurn: boolean;
}

type Effect = Pick<UndoResult, "outcome" | "changes" | "collisions">;

const NOTHING: Effect = { outcome: "nothing-to-do", changes: [], collisions: [] };

/** Takes a run's change out of the folder that it worked in, by a three-way merge. It writes only files. */
export async function undoRun(request: UndoRequest, { home }: { home?: string } = {}): Promise<UndoResult> {
  const location = findRun(stateFolder(home), request.cwd, request.id);
  const { runId, projectFolder } = location;
  if (liveRun(projectFolder) === runId)
    throw new UsageError(`run ${runId} is still running; stop it first, with \`twokey runs stop ${runId}\``);
  const unlock = await lockProject(projectFolder, "undo");
  try {
    const state = readState(location);
    const { project, status } = state;
    if (!fs.existsSync(project.root))
      throw new UsageError(`run ${runId} worked in ${project.root}, which is gone, so there is nothing to change`);
    const worktree = new Worktree(project, await Store.create(storeFolder(projectFolder)));
    if (!request.dryRun) await settleLoan(worktree).then(() => settleApply(worktree));
    const [main, change] = [mainOf(state), await ownChange(worktree.store, state)];
    const start = main?.seal?.start;
    const effect = change && start ? await revert({ location, worktree, start, change }, request) : NOTHING;
    const commit = readRecord(location.folder, CommitRecord)?.commit ?? readRunRecord(location, "delivery")?.commit;
    return {
      runId,
      ...effect,
      dryRun: request.dryRun ?? false,
      root: project.root,
      commit: commit ?? null,
      hasUnloggedTurn: status === "running" && main?.phase === "working",
    };
  } finally {
    unlock();
  }
}

async function revert(
  { location, worktree, start, change }: { location: RunLocation; worktree: Worktree; start: Start; change: OwnChange },
  { redo = false, dryRun }: UndoRequest,
): Promise<Effect> {
  const { store } = worktree;
  const { from, applied, mixed } = change;
  const record = readRunRecord(location, "undo");
  const undone = record?.isUndone && record.applied === applied ? record : undefined;
  if (redo && !undone) return NOTHING;
  const [base, theirs] = redo && undone ? [undone.after, undone.before] : [applied, from];
  // What the run delivered may be ignored, and so in no plain snapshot.
  const paths = (await store.changes(base, theirs)).map(({ path }) => path);
  worktree.keep(paths);
  const ours = await worktree.snapshot(start);
  if (undone && !redo && !(await isPutBack(store, location, { base: from, ours, theirs: applied }))) return NOTHING;

  const { tree, conflicts } = await mergeTrees(store, { base, ours, theirs });
  const changes = await diffStat(store, ours, tree);
  const collisions = [...new Set([...conflicts, ...mixed.filter((file) => changes.some(({ path }) => path === file))])];
  if (collisions.length > 0) return { outcome: "collision", changes: [], collisions: collisions.sort() };
  if (changes.length === 0) return NOTHING;
  if (!dryRun) {
    const written = { version: 1, applied, before: ours, after: tree } as const;
    // Written ahead, so that the way back outlasts a crash.
    if (!redo) writeRunRecord(location, "undo", { ...written, isUndone: true });
    const { replaced } = await applyTree(worktree, { start, from: ours, to: tree });
    writeRunRecord(location, "undo", { ...written, before: replaced, isUndone: !redo });
  }
  return { outcome: redo ? "redone" : "undone", changes, collisions: [] };
}

/** Whether all of an undone change is in the folder again, and not as the work of a later run. */
async function isPutBack(
  store: Store,
  { projectFolder, runId }: RunLocation,
  sides: Record<"base" | "ours" | "theirs", ObjectId>,
): Promise<boolean> {
  if (runsIn([projectFolder])[0]?.runId !== runId) return false;
  const { tree, conflicts } = await mergeTrees(store, sides);
  return tree === sides.ours && conflicts.length === 0;
}
