import type { Setback, StopReason } from "@twokey/core";
import { describeRung, listOf } from "@twokey/verify";

/** Why work is done again, as a sentence. `describeStop` gives the one for a task that failed. */
export function describeSetback(setback: Setback, describeStop: (reason: StopReason) => string): string {
  switch (setback.code) {
    case "conflict":
      return `Its change conflicts with other work in ${listOf(setback.paths)}.`;
    case "collision":
      return `Its change conflicts with the user's own edits in ${listOf(setback.paths)}.`;
    case "red-after-merge":
      return `It merged cleanly, but on the combined tree ${describeRung(setback.rung)}.`;
    case "failed":
      return describeStop(setback.reason);
  }
}
