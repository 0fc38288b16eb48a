import { cachedRuns } from "@twokey/engine";
import { printRuns } from "./commands/runs/list.ts";

/**
 * Answers `runs list` from the summary cache, and says whether it could. The build makes this a small bundle of its
 * own, since loading the whole CLI takes longer than listing a thousand runs.
 */
export function listQuickly(json: boolean): boolean {
  let runs: ReturnType<typeof cachedRuns>;
  try {
    runs = cachedRuns();
  } catch {
    // The full command meets the same fault, and reports it.
  }
  if (runs) printRuns(runs, json);
  return runs !== undefined;
}
