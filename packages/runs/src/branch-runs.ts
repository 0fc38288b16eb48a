import type { RunState } from "@twokey/core";
import type { RunId } from "@twokey/core/internal";
import { findProject } from "@twokey/workspace";
import { projectFolder, type RunLocation, runsIn, stateFolder } from "@twokey/workspace/internal";
import { openLog } from "./log/open-log.ts";

/** For each branch that a run of the project was asked to make, the run that is DONE, or else the newest. */
export async function runsByBranch(cwd: string, home?: string): Promise<Map<string, RunId>> {
  const found = new Map<string, RunId>();
  const done = new Set<string>();
  for (const location of runsIn([projectFolder(stateFolder(home), await findProject(cwd))]).toReversed()) {
    const state = stateAt(location);
    const branch = state?.delivery.asked.branch;
    if (!branch || done.has(branch)) continue;
    found.set(branch, location.runId);
    if (state.status === "done") done.add(branch);
  }
  return found;
}

function stateAt(location: RunLocation): RunState | undefined {
  try {
    return openLog(location).log?.state;
  } catch {
    // A log that cannot be read has done nothing, and hides no other.
    return undefined;
  }
}
