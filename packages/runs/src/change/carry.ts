import { UsageError } from "@twokey/core";
import { type Change, mainOf } from "@twokey/core/internal";
import { Store } from "@twokey/workspace";
import { type RunLocation, storeFolder } from "@twokey/workspace/internal";
import { openLog } from "../log/open-log.ts";
import { ownChange } from "./own-change.ts";

/**
 * The work of an earlier run that a new one in `root` must bring along, since the user's folder does not have it. A
 * successor starts from the earlier run's own start tree, and so brings all of it.
 */
export async function workToCarry(
  earlier: RunLocation,
  { root, inFolder, isSuccessor }: { root: string; inFolder: boolean; isSuccessor: boolean },
): Promise<Change | undefined> {
  const state = openLog(earlier).log?.state;
  const start = state && mainOf(state)?.seal?.start;
  if (!start || state.inFolder || state.project.root !== root) return undefined;
  const change = await ownChange(new Store(storeFolder(earlier.projectFolder)), state);
  if (!change) return undefined;
  if (isSuccessor && !inFolder) return { from: start.tree, to: change.whole };
  if (change.applied === change.whole || state.folder?.isUndone) return undefined;
  if (!inFolder) return { from: change.applied, to: change.whole };
  throw new UsageError(
    `the work of run ${earlier.runId} is not in your folder, where this run would work; take it first, with \`twokey runs apply ${earlier.runId}\``,
  );
}
