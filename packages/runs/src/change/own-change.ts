import { type ObjectId, type RunState, type TaskState, UsageError } from "@twokey/core";
import { type Change, leaderOf, mainOf } from "@twokey/core/internal";
import { mergeTrees, type Store } from "@twokey/workspace";
import type { MergeTrees } from "@twokey/workspace/internal";

/** A run's change, without what the user edited while it lasted. */
export interface OwnChange {
  from: ObjectId;
  /** With the work that has reached the user's folder. */
  applied: ObjectId;
  /** With all of the work. */
  whole: ObjectId;
  /** Files in which the user edited the run's own lines while it lasted. Their edits there are part of the change. */
  mixed: string[];
}

/** Undefined before Seal. It writes trees to `store`. */
export async function ownChange(store: Store, state: RunState): Promise<OwnChange | undefined> {
  const { latest, edits = [] } = state.folder ?? {};
  const main = mainOf(state);
  const change = main && changeOf(state, main);
  if (!main?.seal || !change) return undefined;
  await store.git(["cat-file", "-e", change.start]).catch(() => {
    throw new UsageError(`the snapshots of run ${state.runId} are gone from its store`);
  });
  const { tree: from, mixed } = await withEdits((sides) => mergeTrees(store, sides), change.start, edits);
  const isMidPlan = state.merge !== undefined && state.merge.phase !== "accepting";
  // A plan's trees leave out the tests that came with the contract, which are part of the change all the same.
  const own = isMidPlan ? await store.changes(change.start, main.seal.start.tree) : [];
  const withOwn = (tree: ObjectId) => store.patch(tree, new Map(own.map(({ path, after }) => [path, after])));
  if (!state.inFolder) return { from, applied: latest ?? from, whole: await withOwn(change.latest), mixed };
  const applied = await withOwn(main.phase === "done" ? change.latest : (latest ?? change.latest));
  const isStranded = state.merge?.phase === "running" || change.latest !== main.tree;
  return { from, applied, whole: isStranded ? await withOwn(change.latest) : applied, mixed };
}

/** `tree` with the user's edits, and the files in which those build on something else. */
export async function withEdits(
  merge: MergeTrees,
  tree: ObjectId,
  edits: readonly Change[],
): Promise<{ tree: ObjectId; mixed: string[] }> {
  const mixed = new Set<string>();
  let edited = tree;
  for (const edit of edits) {
    const merged = await merge({ base: edit.from, ours: edited, theirs: edit.to });
    edited = merged.tree;
    for (const file of merged.conflicts) mixed.add(file);
  }
  return { tree: edited, mixed: [...mixed].sort() };
}

/** The run's whole change, also where that has not reached the user's folder. */
export function changeOf(
  { merge, stop }: RunState,
  { seal, phase, attempt, tree, round }: TaskState,
): { start: string; latest: string } | undefined {
  const start = seal?.start.original ?? seal?.start.tree;
  const stranded = round && stop?.reason.code === "collision" ? leaderOf(round)?.tree : undefined;
  const latest = merge?.phase === "running" ? merge.tree : phase === "done" ? attempt?.tree : (stranded ?? tree);
  return start && latest ? { start, latest } : undefined;
}
