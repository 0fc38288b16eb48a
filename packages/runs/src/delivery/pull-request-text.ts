import { clip, counted } from "@twokey/core/internal";
import { caveatsToShow } from "../result/caveats.ts";
import type { RunResult } from "../result/result.ts";
import { doneMessage } from "../text/done-message.ts";
import { fenced, inert, section } from "../text/markdown.ts";

const LONGEST_GOAL = 8000;
const MOST_ROWS = 40;

/** What the receipt says, in brief. Like the receipt, it has no output of any check. */
export function pullRequestText(result: RunResult, leftOut: readonly string[]): string {
  const { goal, runId, contractHash, checks, review, iterations, sameModel, evidence, amendments, summary } = result;
  const rows = checks.slice(0, MOST_ROWS).map(({ kind, command, status, tests }) => {
    const what = kind === "holdout" ? "" : inert(clip(command, 200));
    return `| ${status} | ${kind} | ${what} | ${tests ? `${tests.passed} passed` : ""} |`;
  });
  const blocks = [
    `twokey verified this change in ${counted(iterations, "iteration")}. ${doneMessage(result)}`,
    evidence && inert(clip(evidence.message, 1000)),
    "### Goal",
    fenced(clip(goal ?? "", LONGEST_GOAL)),
    section("Amendments", [
      ...amendments.slice(0, MOST_ROWS).map(({ message }) => clip(message, 500)),
      ...(amendments.length > MOST_ROWS ? [`and ${amendments.length - MOST_ROWS} more`] : []),
    ]),
    summary && `### The worker's own account, which is not verified\n\n${fenced(clip(summary, LONGEST_GOAL))}`,
    rows.length > 0 && ["| Result | Rung | Check | Tests |", "| --- | --- | --- | --- |", ...rows].join("\n"),
    section(
      "Review",
      review?.gates.map(({ name, accepts, seats }) => `${name}: ${accepts} of ${seats} accepted`) ?? [],
    ),
    section("Beware", [
      ...(leftOut.length > 0
        ? [`The checks also saw uncommitted work in ${counted(leftOut.length, "file")}, which this commit lacks.`]
        : []),
      ...caveatsToShow(result)
        .slice(0, MOST_ROWS)
        .map((message) => clip(message, 500)),
      ...(sameModel ? ["A model that did some of the work also reviewed it."] : []),
    ]),
    `Twokey-Contract: ${contractHash}\nTwokey-Run: ${runId}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
