import { clip, counted, describeFinding } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import type { VerifyResult } from "@twokey/verify";
import { amendmentLines, approvalLines, DIFF_SHOWN } from "../../terminal/amendment-lines.ts";
import { reviewLines, rungLines } from "../../terminal/event-lines.ts";
import { sandboxLines } from "../../terminal/outline.ts";
import { field, fromHome, type Palette } from "../../terminal/text.ts";

export const HOW_TO_APPROVE = "If that is right, a person runs this again with --approve.";

export function summaryLines(result: VerifyResult, palette: Palette): string[] {
  const { status, base, trees, changes, checks, flags, notes, outputPath, approval, review, evidence } = result;
  const paint = { PASS: palette.green, FAIL: palette.red, INTERRUPTED: palette.yellow }[status];
  const log = checks.find((check) => check.status !== "pass")?.logPath ?? outputPath;
  const fields: [string, string[]][] = [
    ["Base", base ? [oneLine(describeBase(base))] : []],
    ["Changed", trees ? [counted(changes.length, "file")] : []],
    ["Checks", checks.flatMap((check) => rungLines(check, palette))],
    ["Amended", amendmentLines(result.amendments)],
    ["Evidence", evidence && status === "PASS" ? [clip(oneLine(evidenceOfChange(result)), 600)] : []],
    ["Review", review ? reviewLines(review.verdict === "accept", review.findings, palette) : []],
    ["Flags", flags.map((flag) => clip(oneLine(describeFinding(flag)), 400))],
    ["Beware", notes.map(({ message }) => palette.yellow(oneLine(message)))],
    ["Output", log ? [fromHome(log)] : []],
  ];
  return [
    `${palette.bold(paint(status))}  ${clip(oneLine(verdictOf(result)), 2000)}`,
    "",
    ...fields.flatMap(([label, lines]) => field(label, lines, palette)),
    ...sandboxLines(result.sandbox, palette),
    ...(approval
      ? [...approvalLines(approval, palette, DIFF_SHOWN), "", ...field("Next", [HOW_TO_APPROVE], palette)]
      : []),
  ];
}

/** With no reviewer, it would be wrong to say that one speaks for the change. */
export function evidenceOfChange({ evidence, review }: VerifyResult): string {
  return evidence?.level === "reviewed" && !review
    ? "No test or check fails without the change."
    : (evidence?.message ?? "");
}

export function verdictOf({ reason, base, review }: VerifyResult): string {
  if (reason) return reason.message;
  if (review) return "The checks are green and the reviewer has no veto.";
  return base ? "The checks are green." : "This is the tree that was judged, and its checks are green again.";
}

export function describeBase({ commit, ref, why }: NonNullable<VerifyResult["base"]>): string {
  const how = {
    given: `the merge base with ${ref}`,
    "pull-request": `the merge base with ${ref}, from GITHUB_BASE_REF`,
    "default-branch": `the merge base with ${ref}, the default branch`,
    uncommitted: "HEAD, since there are uncommitted changes",
  }[why];
  return `${commit.slice(0, 12)}, ${how}`;
}

/** What a rung that is not green has to show: its failing tests, and its output. */
export function evidenceOf({ tests, output }: VerifyResult["checks"][number]): string {
  return [...(tests?.failing ?? []), output?.stdout, output?.stderr].filter(Boolean).join("\n").trim();
}
