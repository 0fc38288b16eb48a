import type { Role } from "./agent.ts";
import type { Contract } from "./contract.ts";

/** One question put to a panel. Judges, refuters, approvers and critics differ only in their brief. */
export interface Stage {
  /** A gate's name, or one of `STAGE_NAMES`. */
  name: string;
  role: Extract<Role, "judge" | "refuter" | "approver" | "critic">;
  /** How many votes are asked for. */
  seats: number;
  rubric?: string;
}

const ATTACKERS = 3;

/** Before Seal: can this contract be passed by a wrong solution, or failed by a right one? */
export const CRITIQUE: Stage = { name: "critic", role: "critic", seats: ATTACKERS };
/** After the worker has blamed the bar, or keeps failing it: is the bar at fault? */
export const ADJUDICATION: Stage = { name: "adjudication", role: "critic", seats: 1 };
const JUDGE: Stage = { name: "judge", role: "judge", seats: 1 };
const REFUTATION: Stage = { name: "refuter", role: "refuter", seats: ATTACKERS };
/** Where the findings of a probe's replay come from. */
export const PROBES = "probes";

/** No gate may be called one of these. */
export const STAGE_NAMES: readonly string[] = [
  ...[CRITIQUE, ADJUDICATION, JUDGE, REFUTATION].map(({ name }) => name),
  PROBES,
];

/** What a green tree must get through, in order. */
export function stagesOf({ rubric, adversarial, gates, quorum = 1 }: Contract): Stage[] {
  return [
    ...(rubric === undefined ? [] : [{ ...JUDGE, rubric }]),
    ...(adversarial ? [REFUTATION] : []),
    ...gates.map((gate): Stage => ({ ...gate, role: "approver", seats: quorum })),
  ];
}
