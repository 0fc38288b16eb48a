type Caveated = { caveats: readonly { code: string }[] };

export function hasWaiver({ caveats }: Caveated): boolean {
  return caveats.some(({ code }) => code === "finding-waived");
}

/** What a DONE rests on, as a sentence. */
export function doneMessage(result: Caveated): string {
  if (hasWaiver(result)) return "The checks are green, and a person has waived what was found against the change.";
  if (result.caveats.some(({ code }) => code === "outvoted"))
    return "The checks are green, and the reviewers who vetoed were outvoted.";
  return "The checks are green and the reviewer has no veto.";
}
