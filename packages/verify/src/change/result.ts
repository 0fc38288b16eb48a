import type { Finding, RungResult } from "@twokey/core";
import {
  type Amendment,
  type ApprovalPreview,
  describeAmendment,
  describeEvidence,
  describeRung,
  type Evidence,
  type SandboxSettings,
  type StageReview,
  tally,
} from "@twokey/core/internal";
import type { FileStat } from "@twokey/workspace";
import type { BaseChoice } from "./base.ts";
import { type Note, noteMessage } from "./notes.ts";
import { reasonMessage, type VerifyReason } from "./refusal.ts";

export interface VerifyResult {
  status: "PASS" | "FAIL" | "INTERRUPTED";
  /** Null for a pass. `paths` are those in which the folder differs from a receipt's tree. */
  reason: { code: VerifyReason["code"]; message: string; paths?: string[] } | null;
  contractHash: string;
  /** Null for a receipt. */
  base: BaseChoice | null;
  /** Null if the check ended before they were known. */
  trees: { start: string; judged: string } | null;
  changes: FileStat[];
  /** The ladder as far as it got, or the baseline if that is what failed. */
  checks: (Omit<RungResult, "signature" | "hiddenLog"> & { message: string })[];
  /** The protected tests and files that no longer hold as they are at the base, and who allowed that. */
  amendments: (Amendment & { message: string })[];
  /** What a check that failed as `needs-approval` asks for. */
  approval: ApprovalPreview | null;
  /** What speaks for the change; null until the checks are green. */
  evidence: (Evidence & { message: string }) | null;
  /** The tests that both passed and failed on one tree. */
  flaky: string[];
  /** Null if no reviewer was asked. */
  review: { verdict: "accept" | "veto"; findings: Finding[] } | null;
  /** What the tripwire and the probes point out. */
  flags: Finding[];
  notes: (Note & { message: string })[];
  /** The folder with each command's full output; null if none ran. */
  outputPath: string | null;
  /** Absent if the commands ran without one. */
  sandbox?: SandboxSettings;
}

/** What a check found, before it is put into words. */
export interface Outcome {
  reason?: VerifyReason;
  trees?: VerifyResult["trees"];
  changes?: FileStat[];
  rungs?: readonly RungResult[];
  flags?: Finding[];
  amendments?: readonly Amendment[];
  approval?: ApprovalPreview;
  evidence?: Evidence;
  flaky?: string[];
  reviews?: readonly StageReview[];
  notes: readonly Note[];
}

export function describeOutcome(
  { reason, trees = null, changes = [], rungs = [], flags = [], notes, ...found }: Outcome,
  { contractHash, base, outputPath, sandbox }: Pick<VerifyResult, "contractHash" | "base" | "outputPath" | "sandbox">,
): VerifyResult {
  const paths = reason?.code === "tree-differs" ? reason.paths : undefined;
  const { amendments = [], approval = null, evidence, flaky = [], reviews } = found;
  const worded = notes.map((note) => ({ ...note, message: noteMessage(note) }));
  return {
    status: reason ? (reason.code === "interrupted" ? "INTERRUPTED" : "FAIL") : "PASS",
    reason: reason ? { code: reason.code, message: reasonMessage(reason), paths } : null,
    contractHash,
    base,
    trees,
    changes,
    checks: rungs.map(({ signature: _signature, hiddenLog: _log, ...rung }) => ({
      ...rung,
      message: describeRung(rung),
    })),
    amendments: amendments.map((amendment) => ({ ...amendment, message: describeAmendment(amendment) })),
    approval,
    evidence: evidence ? { ...evidence, message: describeEvidence(evidence) } : null,
    flaky,
    review: reviews
      ? {
          verdict: reviews.every(({ seats, votes }) => tally(seats, votes) === "pass") ? "accept" : "veto",
          findings: reviews.flatMap(({ votes }) => votes.flatMap(({ findings }) => findings)),
        }
      : null,
    flags,
    notes: worded.filter(
      (note) => note.code !== "run-weakened" || !worded.some(({ message }) => message.startsWith(note.said)),
    ),
    outputPath,
    sandbox,
  };
}
