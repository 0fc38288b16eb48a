import { reviewStatus } from "@twokey/core/internal";
import { type Block, code, section, short, table } from "../markdown.ts";
import { type Round, verdictOf } from "../rounds.ts";
import { outcomeOf, type RunRecord, risksOf, verdictsOf } from "../run-record.ts";

export function findingsPage(record: RunRecord): Block[] {
  const { rounds, fates } = record;
  const { recommendation } = verdictsOf(record);
  const reviews = rounds.map(({ number, task, tree, applied, stages }) => [
    String(number),
    code(task),
    short(tree),
    applied,
    stages.map(resultOf).join("; "),
  ]);
  // orchestrator-workflow's readers know a resolved finding by the word `accepted`.
  const findings = fates.map(({ finding: { severity, description, path }, round, task, source, status, outcome }) => [
    severity,
    source,
    path ? `${description} (${code(path)})` : description,
    status === "open" ? "fix" : "accepted",
    round ? `${round} (${code(task)})` : code(task),
    outcome,
  ]);
  return [
    ...section(
      "Findings",
      [
        table(["Severity", "Category", "Description", "Decision", "Round", "Outcome"], findings),
        findings.length > 0 && "`fix` is a finding that blocks, and `accepted` one that does not, or no longer does.",
      ],
      "None.",
    ),
    ...section(
      "Rounds",
      [
        table(["Round", "Task", "Tree", "Method", "Verdicts"], reviews),
        ...rounds.flatMap(({ number, method, applied }) => [
          { marker: `review-method[${number}] = ${method}` },
          { marker: `method-applied[${number}] = ${applied}` },
        ]),
      ],
      "No reviewer has given a verdict.",
    ),
    ...section("Residual Risks", [{ list: risksOf(record) }], "None that twokey knows of."),
    ...section("Acceptance Recommendation", [
      { marker: `solution-acceptance: acceptance-recommendation = ${recommendation}` },
      `Recommendation: ${code(recommendation)}.`,
      outcomeOf(record),
    ]),
  ];
}

function resultOf(held: Round["stages"][number]): string {
  const { stage, votes } = held;
  const word = { pass: "accepted", fail: "vetoed", open: "is undecided" }[verdictOf(held) ?? "open"];
  const accepts = votes.filter((vote) => reviewStatus(vote) === "pass").length;
  return `${code(stage.name)} ${word}${stage.seats > 1 ? ` (${accepts} of ${stage.seats} for)` : ""}`;
}
