import type { RunId } from "@twokey/core/internal";
import { diffStat, type FileStat, patchBetween, withDraftStore } from "@twokey/workspace";
import { findRun, type RunQuery, stateFolder, storeFolder } from "@twokey/workspace/internal";
import { readState } from "../log/open-log.ts";
import { ownChange } from "./own-change.ts";

export interface RunDiff {
  runId: RunId;
  changes: FileStat[];
  /** Paths are from the project's root. It is bytes, since a file need not be UTF-8. */
  patch: Buffer;
  /** False while some of the work has not reached the user's folder. */
  isApplied: boolean;
  /** Files in which the patch also holds edits that the user made to the run's lines while it lasted. */
  mixed: string[];
}

/** A run's change alone, at any time. Without `binary`, the patch only names a binary file. */
export function diffRun(
  { id, cwd, binary = true }: RunQuery & { binary?: boolean },
  { home }: { home?: string } = {},
): Promise<RunDiff> {
  const location = findRun(stateFolder(home), cwd, id);
  const { runId } = location;
  const state = readState(location);
  return withDraftStore(storeFolder(location.projectFolder), async (store) => {
    const change = await ownChange(store, state);
    if (!change) return { runId, changes: [], patch: Buffer.alloc(0), isApplied: true, mixed: [] };
    const { from, whole: to, applied, mixed } = change;
    const [changes, patch] = await Promise.all([
      diffStat(store, from, to),
      patchBetween(store, { from, to }, { binary }),
    ]);
    return { runId, changes, patch, isApplied: applied === to, mixed };
  });
}
