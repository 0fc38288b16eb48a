import { type Finding, isGrave, ladderStatus } from "../schema/evidence.ts";
import { PROBES, type Stage, stagesOf } from "../schema/stages.ts";
import { isWaived, tally } from "./ballot.ts";
import type { Attempt, TaskState } from "./state.ts";

/** Both keys live on one attempt, and so on one tree: whatever changes the tree takes both away. */
export function hasBothKeys(task: TaskState): boolean {
  const { attempt } = task;
  return (
    isGreen(attempt) && !owesReplay(task) && !vetoOf(attempt) && attempt?.reviews.length === stagesFor(task).length
  );
}

/** The stage whose votes are owed next. */
export function nextStage(task: TaskState): Stage | undefined {
  const { attempt } = task;
  return attempt && isGreen(attempt) && !vetoOf(attempt) ? stagesFor(task)[attempt.reviews.length] : undefined;
}

/** Whether a probe has been named since the ladder last ran. */
export function owesReplay({ attempt, probes }: TaskState): boolean {
  return isGreen(attempt) && !vetoOf(attempt) && (attempt?.ladder?.replayed ?? 0) < probes.length;
}

/** Who blocks a green tree, and the findings that they gave and nobody has waived. */
export function vetoOf(attempt: Attempt | undefined): { gate: string; findings: Finding[] } | undefined {
  if (!attempt) return undefined;
  const { ladder, reviews, waived } = attempt;
  const health = (findings: readonly Finding[]) => findings.filter((finding) => !isWaived(finding, waived));
  const contradicted = health(ladder?.findings ?? []).filter(isGrave);
  if (contradicted.length > 0) return { gate: PROBES, findings: contradicted };
  const failed = reviews.find(({ seats, votes }) => tally(seats, votes, waived) !== "pass");
  return failed && { gate: failed.gate, findings: health(failed.votes.flatMap(({ findings }) => findings)) };
}

/** A frozen script needs no sign-off, and a closing changes nothing. Acceptance reviews both with the rest. */
function stagesFor({ child, contract, parent }: TaskState): Stage[] {
  return child && (contract.job?.script !== undefined || parent?.stage === "closing") ? [] : stagesOf(contract);
}

function isGreen(attempt: Attempt | undefined): boolean {
  return attempt?.ladder !== undefined && ladderStatus(attempt.ladder) === "pass";
}
