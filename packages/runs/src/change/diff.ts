import fs from "node:fs";
import type { RunId } from "@twokey/core/internal";
import { diffStat, type FileStat, patchBetween, withDraftStore } from "@twokey/workspace";
import { findRun, type RunLocation, type RunQuery, stateFolder, storeFolder } from "@twokey/workspace/internal";
import { readState } from "../log/open-log.ts";
import { foldText } from "../log/read-log.ts";
import { ownChange } from "./own-change.ts";
import { type ChangeQuery, Turns } from "./turns.ts";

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

/** A run's change alone, or that of one task or iteration, at any time. Without `binary`, the patch only names a binary file. */
export function diffRun(
  { id, cwd, binary = true, ...part }: RunQuery & ChangeQuery & { binary?: boolean },
  { home }: { home?: string } = {},
): Promise<RunDiff> {
  const location = findRun(stateFolder(home), cwd, id);
  const { runId } = location;
  const state = readState(location);
  return withDraftStore(storeFolder(location.projectFolder), async (store) => {
    const change = await ownChange(store, state);
    if (!change) return { runId, changes: [], patch: Buffer.alloc(0), isApplied: true, mixed: [] };
    const { whole, applied, mixed } = change;
    const isPart = part.task !== undefined || part.iteration !== undefined;
    const { from, to } = (isPart
      ? await turnsOf(location).changeOf(store, state, part)
      : { from: change.from, to: whole }) ?? { from: whole, to: whole };
    const [changes, patch] = await Promise.all([
      diffStat(store, from, to),
      patchBetween(store, { from, to }, { binary }),
    ]);
    return { runId, changes, patch, isApplied: applied === whole, mixed };
  });
}

function turnsOf({ logPath }: RunLocation): Turns {
  const turns = new Turns();
  foldText(fs.readFileSync(logPath, "utf8"), logPath, undefined, (...step) => turns.add(...step));
  return turns;
}
