import { MAIN_TASK, mainOf, type ObjectId, type RunEvent, type RunState, UsageError } from "@twokey/core";
import { mergeTrees, type Store } from "@twokey/workspace";
import { LogDamage } from "../log/line.ts";
import { readLog } from "../log/read-log.ts";
import { changeOf } from "../report/result.ts";
import type { RunLocation } from "../state/layout.ts";

/** What a run's log says of the user's folder. */
export interface FolderHistory {
  state: RunState;
  /** The folder when it was last looked at. */
  latest: ObjectId | undefined;
  /** What the user did to it between the run's own steps. */
  edits: { from: ObjectId; to: ObjectId }[];
}

/** A run's change, without what the user edited while it lasted. */
export interface OwnChange {
  from: ObjectId;
  /** With the work that reached the user's folder. */
  applied: ObjectId;
  /** With all of the work. */
  whole: ObjectId;
  /** Files in which the user edited the run's own lines while it lasted. Their edits there are part of the change. */
  mixed: string[];
}

/** Throws a plain `Error` for a damaged log, which is no fault of the command line. */
export function readFolderHistory({ logPath, runId }: RunLocation): FolderHistory {
  const edits: FolderHistory["edits"] = [];
  let latest: ObjectId | undefined;
  try {
    const { state } = readLog(logPath, (event, before) => {
      const { found, left = found } = sightingIn(event, before);
      if (found && latest && found !== latest) edits.push({ from: latest, to: found });
      latest = left ?? latest;
    });
    return { state, latest, edits };
  } catch (error) {
    if (!(error instanceof LogDamage)) throw error;
    throw new Error(`the log of run ${runId} is damaged at line ${error.line}: ${error.message} (${logPath})`);
  }
}

/** Undefined before Seal. It writes trees to `store`. */
export async function ownChange(store: Store, { state, latest, edits }: FolderHistory): Promise<OwnChange | undefined> {
  const main = mainOf(state);
  const change = main && changeOf(state, main);
  if (!main?.seal || !change) return undefined;
  await store.git(["cat-file", "-e", change.start]).catch(() => {
    throw new UsageError(`the snapshots of run ${state.runId} are gone from its store`);
  });
  const mixed = new Set<string>();
  let from = change.start;
  for (const edit of edits) {
    const { tree, conflicts } = await mergeTrees(store, { base: edit.from, ours: from, theirs: edit.to });
    from = tree;
    for (const file of conflicts) mixed.add(file);
  }
  const isMidPlan = state.merge !== undefined && state.merge.phase !== "accepting";
  // A plan's trees leave out the tests that came with the contract, which are in the folder all the same.
  const own = isMidPlan ? await store.changes(change.start, main.seal.start.tree) : [];
  const withOwn = (tree: ObjectId) => store.patch(tree, new Map(own.map(({ path, after }) => [path, after])));
  const applied = await withOwn(main.phase === "done" ? change.latest : (latest ?? change.latest));
  const isStranded = state.merge?.phase === "running" || change.latest !== main.tree;
  return { from, applied, whole: isStranded ? await withOwn(change.latest) : applied, mixed: [...mixed].sort() };
}

/** `found` is the folder as the user had made it, and `left` as the run did. */
function sightingIn(event: RunEvent, { ancestry }: RunState): { found?: ObjectId; left?: ObjectId } {
  if ("task" in event && event.task !== MAIN_TASK) return {};
  switch (event.type) {
    case "contract.sealed":
      // A run that takes over another's start tree finds that one's work in the folder.
      return ancestry ? {} : { left: event.start.tree };
    case "turn.finished":
      return event.candidate ? {} : { left: event.tree };
    case "acceptance.opened":
      return { left: event.tree };
    case "run.resumed":
    case "round.started":
    case "tree.changed":
    case "plan.sealed":
      return { found: event.tree };
    case "round.finished":
      return { found: event.replaced, left: event.tree };
    case "merge.synced":
      return { found: event.replaced ?? event.folder, left: event.folder };
    default:
      return {};
  }
}
