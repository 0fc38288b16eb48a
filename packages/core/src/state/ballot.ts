import { type Answer, type Finding, isGrave, type Review } from "../schema/evidence.ts";

/** The votes at one stage, by seat. A seat has its answer, or the calls that failed to give one. */
export type Ballot = readonly { answer?: Answer; failures: readonly Review[] }[];

export function emptyBallot(seats: number): Ballot {
  return Array.from({ length: seats }, () => ({ failures: [] }));
}

export function withVote(ballot: Ballot, seat: number, review: Review): Ballot {
  return ballot.map((held, place) => {
    if (place !== seat || review.status === "limited") return held;
    return review.status === "answered" ? { answer: review, failures: [] } : { failures: [...held.failures, review] };
  });
}

export function answersIn(ballot: Ballot): Answer[] {
  return ballot.flatMap(({ answer }) => answer ?? []);
}

/**
 * A stage is passed by a majority of the votes asked for, not of those given. A critical finding is never outvoted.
 * Undefined while the votes that are missing could still decide it.
 */
export function tally(
  seats: number,
  votes: readonly Answer[],
  waived: readonly Finding[] = [],
): "pass" | "fail" | undefined {
  const vetoes = votes.map((vote) => objectionsOf(vote, waived)).filter((findings) => findings !== undefined);
  if (vetoes.flat().some(({ severity }) => severity === "critical") || vetoes.length * 2 >= seats) return "fail";
  return (votes.length - vetoes.length) * 2 > seats ? "pass" : undefined;
}

/** The findings that make a vote a veto, without those that a person has waived; undefined for a vote that is none. */
export function objectionsOf({ verdict, findings }: Answer, waived: readonly Finding[]): Finding[] | undefined {
  const grave = findings.filter(isGrave);
  if (grave.length === 0 && verdict === "accept") return undefined;
  const reasons = grave.length > 0 ? grave : findings;
  const health = reasons.filter((finding) => !isWaived(finding, waived));
  return health.length > 0 || reasons.length === 0 ? health : undefined;
}

export function isWaived({ description, path }: Finding, waived: readonly Finding[]): boolean {
  return waived.some((other) => other.description === description && other.path === path);
}
