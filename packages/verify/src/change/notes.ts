import { type Caveat, describeCaveat, listOf } from "@twokey/core/internal";

/** What a reader must know to weigh a check's verdict. */
export type Note =
  | Caveat
  | { code: "reviews-not-run" }
  | { code: "reviews-not-repeated"; runId: string }
  | { code: "run-weakened"; said: string }
  | { code: "holdout-skipped"; count: number }
  | { code: "line-ends"; paths: string[] }
  | { code: "no-change" }
  | { code: "read-at-base"; path: string }
  | { code: "not-at-base"; path: string; isUsed: boolean }
  | { code: "dependencies-left-out"; paths: string[] }
  | { code: "baseline-dependencies"; command: string };

export function noteMessage(note: Note): string {
  switch (note.code) {
    case "reviews-not-run":
      return "No reviewer was asked: the contract's rubric and gates were not run.";
    case "reviews-not-repeated":
      return `The reviews of run ${note.runId} are taken from the receipt, and were not repeated.`;
    case "run-weakened":
      return `In the run: ${note.said}`;
    case "holdout-skipped":
      return `The held-out files (${note.count}) were skipped, as a receipt does not hold them; --holdout DIR gives them.`;
    case "line-ends":
      return `The checks ran with the line ends that were judged, which differ here: ${listOf(note.paths)}.`;
    case "no-change":
      return "The folder does not differ from the base, so its tests were held to nothing earlier; --base REF names another.";
    case "read-at-base":
      return `${note.path} differs from the base, and was read as it is there.`;
    case "not-at-base":
      return note.isUsed
        ? `${note.path} is not in the base, so this change sets its own bar.`
        : `${note.path} is not in the base, so it was not read.`;
    case "dependencies-left-out":
      return `Files added among the dependencies that the base ignores were left out: ${listOf(note.paths)}.`;
    case "baseline-dependencies":
      return `\`${note.command}\` failed on the start tree, so the baseline ran with the dependencies in the folder.`;
    case "protected-files-edited":
      return `Protected files were changed, so the checks ran with and without those edits: ${listOf(note.paths)}.`;
    default:
      return describeCaveat(note);
  }
}
