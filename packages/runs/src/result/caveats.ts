import type { RunResult } from "./result.ts";

/** The caveats to show a person who also sees the evidence and the amendments, which overtake two of them. */
export function caveatsToShow({ caveats, evidence, amendments, approval }: RunResult): string[] {
  return caveats
    .filter(({ code }) => !(code === "already-green" && evidence?.level === "shown"))
    .filter(({ code }) => !(code === "protected-files-edited" && (approval || amendments.length > 0)))
    .map(({ message }) => message);
}
