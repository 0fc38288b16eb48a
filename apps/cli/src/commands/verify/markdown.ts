import { clip, describeFinding, formatDuration } from "@twokey/core/internal";
import { fenced, inert, section } from "@twokey/runs/internal";
import type { VerifyResult } from "@twokey/verify";
import { describeBase, evidenceOf, evidenceOfChange, HOW_TO_APPROVE, verdictOf } from "./summary.ts";

const LONGEST_DIFF = 30_000;

/** For a job summary or a comment. Names and output come from the change, so none of it may be read as markup. */
export function markdownOf(result: VerifyResult): string {
  const { status, base, checks, flags, notes, amendments, approval, review } = result;
  const rows = checks.map(
    (check) => `| ${check.status} | ${check.kind} | ${inert(check.message)} | ${formatDuration(check.durationMs)} |`,
  );
  const blocks = [
    `## twokey verify: ${status}`,
    inert(verdictOf(result)),
    base && `Base: ${inert(describeBase(base))}`,
    rows.length > 0 && ["| Result | Rung | Evidence | Time |", "| --- | --- | --- | --- |", ...rows].join("\n"),
    ...checks.filter((check) => check.status !== "pass").map((check) => fenced(evidenceOf(check))),
    section("Needs approval", approval?.proposals.map(({ message }) => message) ?? []),
    approval && fenced(clip(approval.diff, LONGEST_DIFF), "diff"),
    approval && HOW_TO_APPROVE,
    section(
      "Amendments",
      amendments.map(({ message }) => message),
    ),
    status === "PASS" && inert(evidenceOfChange(result)),
    section("Review", review?.findings.map(describeFinding) ?? []),
    section("Flags", flags.map(describeFinding)),
    section(
      "Beware",
      notes.map(({ message }) => message),
    ),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
