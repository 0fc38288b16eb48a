import type { ObjectId, RungResult, TaskId } from "@twokey/core";
import type { RetryReason } from "@twokey/core/internal";
import { mergeTrees, type Store } from "@twokey/workspace";
import type { MergeTrees } from "@twokey/workspace/internal";

/** A task that has both keys. */
export interface Finished {
  id: TaskId;
  /** The merged tree that it forked from. */
  base: ObjectId;
  tree: ObjectId;
  /** The tasks that have landed since it first forked. */
  rivals: readonly TaskId[];
  /** Its checks ran on another machine, so they run again even if there is nothing to merge it with. */
  isForeign?: boolean;
}

export interface LandingRequest {
  merged: ObjectId;
  finished: readonly [Finished, ...Finished[]];
  /** Runs a task's deterministic checks on a tree, and gives the rung that is not green, if one is not. */
  recheck(task: TaskId, tree: ObjectId): Promise<RungResult | undefined>;
}

export type Landing =
  | { status: "landed"; tasks: TaskId[]; tree: ObjectId; rechecked: TaskId[] }
  | { status: "refused"; task: TaskId; setback: RetryReason };

/**
 * Merges finished tasks onto the merged tree, and trusts no merge. All that merge cleanly are checked together, so
 * that many can land for the price of one round of checks. If that is red, the first is tried by itself: it always
 * either lands or is refused, and the rest are for another call.
 */
export function land({ store, ...request }: LandingRequest & { store: Store }): Promise<Landing> {
  return landWith((sides) => mergeTrees(store, sides), request);
}

export async function landWith(mergeSides: MergeTrees, request: LandingRequest): Promise<Landing> {
  const { merged, finished } = request;
  const [first] = finished;
  const batch: Finished[] = [];
  let tree = merged;
  for (const task of finished) {
    const merge = await mergeSides({ base: task.base, ours: tree, theirs: task.tree });
    if (merge.conflicts.length > 0 && task === first)
      return { status: "refused", task: task.id, setback: { code: "conflict", paths: merge.conflicts } };
    if (merge.conflicts.length > 0) continue;
    batch.push(task);
    tree = merge.tree;
  }

  const own = batch.filter((task) => task.tree !== tree || task.isForeign).map(({ id }) => id);
  const rivals = tree === merged ? [] : [...new Set(batch.flatMap((task) => task.rivals))];
  const reds = await allSettled([
    ...own.map((id) => request.recheck(id, tree)),
    ...rivals.map((id) => brokenRival(request, id, tree)),
  ]);
  const rung = reds.find(Boolean);
  if (!rung) return { status: "landed", tasks: batch.map(({ id }) => id), tree, rechecked: [...own, ...rivals] };
  if (batch.length > 1) return landWith(mergeSides, { ...request, finished: [first] });
  return { status: "refused", task: first.id, setback: { code: "red-after-merge", rung } };
}

/** A check that is red without this merge too was ended by a later task, as when one removes another's shim. */
async function brokenRival(
  { merged, recheck }: LandingRequest,
  id: TaskId,
  tree: ObjectId,
): Promise<RungResult | undefined> {
  const red = await recheck(id, tree);
  const isExcused = red && red.fault?.code !== "machine-changed" && (await recheck(id, merged))?.status === "fail";
  return red && !isExcused ? { ...red, of: id } : undefined;
}

/** No check may outlive the landing, even when another has thrown. */
async function allSettled<Result>(checks: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(checks);
  return Promise.all(checks);
}
