import { ladderStatus, reviewStatus } from "./evidence.ts";
import type { Attempt, TaskState } from "./state.ts";

/** Both keys live on one attempt, and so on one tree: whatever changes the tree takes both away. */
export function hasBothKeys({ attempt, contract }: TaskState): boolean {
  if (!attempt?.ladder || ladderStatus(attempt.ladder) !== "pass") return false;
  return attempt.reviews.length === contract.gates.length && !vetoOf(attempt);
}

/** The gate whose sign-off is owed next. */
export function nextGate({ attempt, contract }: TaskState): string | undefined {
  return contract.gates[attempt?.reviews.length ?? 0]?.name;
}

export function vetoOf(attempt: Attempt | undefined): Attempt["reviews"][number] | undefined {
  return attempt?.reviews.find(({ review }) => reviewStatus(review) === "fail");
}
