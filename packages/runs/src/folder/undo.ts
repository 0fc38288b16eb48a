import fs from "node:fs";
import { type ObjectId, UsageError } from "@twokey/core";
import { mainOf, type RunId } from "@twokey/core/internal";
import { readBar } from "@twokey/verify";
import { installFor } from "@twokey/verify/internal";
import { diffStat, type FileStat, Store, Worktree } from "@twokey/workspace";
import {
  findRun,
  isLive,
  lockRun,
  type RunLocation,
  type RunQuery,
  runsIn,
  stateFolder,
  storeFolder,
  withFolder,
} from "@twokey/workspace/internal";
import { type OwnChange, ownChange } from "../change/own-change.ts";
import { readState, readWhole } from "../log/open-log.ts";
import { reopenLog } from "../log/side-files.ts";
import { type FolderWriter, folderNow, folderWrites, mergeIntoFolder, recogniseWrite, settleFolder } from "./write.ts";

export interface ApplyRequest extends RunQuery {
  dryRun?: boolean;
}

export interface UndoRequest extends ApplyRequest {
  /** Puts back what an undo took out. */
  redo?: boolean;
}

export interface UndoResult {
  runId: RunId;
  /** With `collision`, nothing was changed. */
  outcome: "applied" | "undone" | "redone" | "nothing-to-do" | "collision";
  dryRun: boolean;
  /** The project's root, or a named worktree. */
  root: string;
  /** What was done to the folder, or would be. */
  changes: FileStat[];
  collisions: string[];
  /** The commit that holds the run's change, if twokey made one. It stays. */
  commit: string | null;
  /** The run was killed in a turn, whose edits are in no snapshot. */
  hasUnloggedTurn: boolean;
  /** Whether the work is DONE. */
  isVerified: boolean;
  /** The command that installs the dependencies which the work has changed. */
  install: string | null;
}

type Deed = "applied" | "undone" | "redone";
type Effect = Pick<UndoResult, "outcome" | "changes" | "collisions">;

const NOTHING: Effect = { outcome: "nothing-to-do", changes: [], collisions: [] };

/** Takes a run's change out of the user's folder, by a three-way merge. It writes only files. */
export function undoRun(request: UndoRequest, place: { home?: string } = {}): Promise<UndoResult> {
  return rewrite(request.redo ? "redone" : "undone", request, place);
}

/** Puts a run's change into the user's folder in the same way, however the run has ended. No check runs. */
export function applyRun(request: ApplyRequest, place: { home?: string } = {}): Promise<UndoResult> {
  return rewrite("applied", request, place);
}

async function rewrite(deed: Deed, { cwd, id, dryRun = false }: ApplyRequest, { home }: { home?: string }) {
  const location = findRun(stateFolder(home), cwd, id);
  const { runId, projectFolder } = location;
  if (isLive(location))
    throw new UsageError(`run ${runId} is still running; stop it first, with \`twokey runs stop ${runId}\``);
  const unlock = await lockRun(location);
  return withFolder(projectFolder, async (): Promise<UndoResult> => {
    const run = await openWriter(location, dryRun);
    const { project, status, delivery } = run.state;
    const [main, change] = [mainOf(run.state), await ownChange(run.worktree.store, run.state)];
    const effect = change ? await merge(run, { deed, change, location, dryRun }) : NOTHING;
    const isGiven = effect.outcome === "applied" || effect.outcome === "redone";
    const bar =
      isGiven && main?.seal && (await readBar(main.contract, project, run.worktree.store, main.seal.start.tree));
    return {
      runId,
      ...effect,
      dryRun,
      root: project.root,
      commit: delivery.commit?.commit ?? null,
      hasUnloggedTurn: status === "running" && main?.phase === "working",
      isVerified: status === "done",
      install: (bar && change && (await installFor(bar, change.whole))) || null,
    };
  }).finally(unlock);
}

export async function openWriter(location: RunLocation, dryRun: boolean): Promise<FolderWriter> {
  const state = readState(location);
  const { root } = state.project;
  if (!fs.existsSync(root))
    throw new UsageError(`run ${location.runId} worked in ${root}, which is gone, so there is nothing to change`);
  const worktree = new Worktree(state.project, await Store.create(storeFolder(location.projectFolder)));
  const trees = folderWrites(worktree);
  if (dryRun) return { worktree, trees, state, record: () => undefined };
  const journal = reopenLog(location, readWhole(location));
  const run: FolderWriter = {
    worktree,
    trees,
    get state() {
      return journal.state;
    },
    record: (event) => journal.record(event),
  };
  await settleFolder(worktree);
  await recogniseWrite(run);
  return run;
}

async function merge(
  run: FolderWriter,
  { deed, change, location, dryRun }: { deed: Deed; change: OwnChange; location: RunLocation; dryRun: boolean },
): Promise<Effect> {
  const { store } = run.worktree;
  const { isUndone } = run.state.folder ?? {};
  const { from, whole, mixed } = change;
  const applied = isUndone ? whole : change.applied;
  const [base, work] = deed === "undone" ? [applied, from] : [applied === whole ? from : applied, whole];
  if (deed === "redone" && !isUndone) return NOTHING;
  // What the run delivered may be ignored, and so in no plain snapshot.
  if (deed === "undone") run.worktree.keep((await store.changes(from, applied)).map(({ path }) => path));
  if (deed === "undone" && isUndone && !(await isPutBack(run, location, { base: from, theirs: applied })))
    return NOTHING;

  let [changes, entangled]: [FileStat[], string[]] = [[], []];
  const mayWrite = async (found: { from: ObjectId; to: ObjectId }) => {
    changes = await diffStat(store, found.from, found.to);
    entangled = deed === "undone" ? mixed.filter((file) => changes.some(({ path }) => path === file)) : [];
    return !dryRun && entangled.length === 0;
  };
  const result = await mergeIntoFolder(run, { purpose: deed === "undone" ? "undo" : "apply", base, work, mayWrite });
  const collisions = [...result.conflicts, ...entangled];
  if (collisions.length > 0) return { outcome: "collision", changes: [], collisions };
  if (result.applied) run.record({ type: "folder.written", at: Date.now() });
  return changes.length === 0 ? NOTHING : { outcome: deed, changes, collisions };
}

/** Whether all of an undone change is in the folder again, and not as the work of a later run. */
async function isPutBack(
  run: FolderWriter,
  { projectFolder, runId }: RunLocation,
  sides: Record<"base" | "theirs", ObjectId>,
): Promise<boolean> {
  if (runsIn([projectFolder])[0]?.runId !== runId) return false;
  const ours = await folderNow(run);
  const { tree, conflicts } = await run.trees.merge({ ...sides, ours });
  return tree === ours && conflicts.length === 0;
}
