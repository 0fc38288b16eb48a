import type { Finding, RungResult, SandboxSettings } from "@twokey/core";
import { describeRung } from "@twokey/verify";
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
  notes: readonly Note[];
}

export function describeOutcome(
  { reason, trees = null, changes = [], rungs = [], flags = [], notes }: Outcome,
  { contractHash, base, outputPath, sandbox }: Pick<VerifyResult, "contractHash" | "base" | "outputPath" | "sandbox">,
): VerifyResult {
  const paths = reason?.code === "tree-differs" ? reason.paths : undefined;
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
    flags,
    notes: worded.filter(
      (note) => note.code !== "run-weakened" || !worded.some(({ message }) => message === note.said),
    ),
    outputPath,
    sandbox,
  };
}
