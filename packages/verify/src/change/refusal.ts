import type { Finding, Role, RungResult, StopReason } from "@twokey/core";
import {
  type Answer,
  approvalMessage,
  describeFailedCall,
  describeFinding,
  describeRung,
  listOf,
  type Review,
} from "@twokey/core/internal";

/** Why a folder did not pass. */
export type VerifyReason =
  | { code: "red"; rung: RungResult }
  | Extract<StopReason, { code: "needs-approval" }>
  | { code: "veto"; gate: string; findings: Finding[] }
  | { code: "reviewer-error"; role: Role; failure: Exclude<Review, Answer> }
  | { code: "baseline-failed"; rung: RungResult }
  | { code: "probe-contradicted"; findings: Finding[] }
  | { code: "tree-differs"; paths: string[] }
  | { code: "receipt-altered"; part: "contract" | "subject" | "start tree" }
  | { code: "interrupted" };

/** Ends a check that cannot go on. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly reason: VerifyReason;

  constructor(reason: VerifyReason) {
    super(reasonMessage(reason));
    this.reason = reason;
  }
}

export function reasonMessage(reason: VerifyReason): string {
  switch (reason.code) {
    case "red":
      return `${describeRung(reason.rung)}.`;
    case "needs-approval":
      return approvalMessage(reason);
    case "veto":
      return `The checks are green, but a reviewer vetoed the change: ${reason.findings.map(describeFinding).join("; ") || "it gave no reason."}`;
    case "reviewer-error":
      return `The ${reason.role} gave no answer: ${describeFailedCall(reason.failure)}`;
    case "baseline-failed":
      return `There is no baseline to hold the change to: on the start tree, ${describeRung(reason.rung)}.`;
    case "probe-contradicted":
      return `A probe no longer holds: ${reason.findings.map(describeFinding).join("; ")}`;
    case "tree-differs":
      return reason.paths.length > 0
        ? `The folder is not the tree that was judged. It differs in ${listOf(reason.paths, 20)}.`
        : "The folder is not the tree that was judged, and the receipt does not list that tree's files.";
    case "receipt-altered":
      return `The receipt has been altered: its ${reason.part} does not match the hash that it records.`;
    case "interrupted":
      return "The check was interrupted.";
  }
}
