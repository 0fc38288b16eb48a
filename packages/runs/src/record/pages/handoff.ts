import { describeFinding, describeRung, mainOf } from "@twokey/core/internal";
import { type Block, code, facts, section, table } from "../markdown.ts";
import { outcomeOf, type RunRecord, residualsOf, risksOf, rungsOf, verdictsOf } from "../run-record.ts";

export function handoffPage(record: RunRecord): Block[] {
  const { state, result, entries, decisions, fates } = record;
  const { finalStatus } = verdictsOf(record);
  const main = mainOf(state);
  const { tokens, unknownCalls } = result.spend;
  const waivers = entries.flatMap(({ event, line }) => {
    if (event.type !== "finding.waived") return [];
    const { description, severity } = event.finding;
    const decision = decisions.find((one) => one.line === line);
    return [[description, severity, event.reason ?? "none given", `operator (${decision?.id})`]];
  });
  const advice = fates.flatMap(({ status, finding }) =>
    status === "noted" ? `Note: ${describeFinding(finding)}` : [],
  );
  const next = result.status === "DONE" ? [] : [`\`twokey runs show ${state.runId}\` gives the next step.`];
  return [
    ...section("Summary", [
      outcomeOf(record),
      facts({
        "Tasks done": `${state.tasks.filter(({ phase }) => phase === "done").length} of ${state.tasks.length}`,
        "Files changed": result.changes.length > 0 && String(result.changes.length),
        Iterations: String(result.iterations),
        Tokens: tokens > 0 && `${unknownCalls > 0 ? "at least " : ""}${tokens.toLocaleString("en")}`,
        "Final tree": main?.phase === "done" && main.attempt && code(main.attempt.tree),
      }),
    ]),
    ...section("Why", [{ quote: state.goal }]),
    ...section(
      "Verification",
      [{ list: (main ? rungsOf(main) : []).map(describeRung) }],
      "The run's own checks have not judged any work.",
    ),
    ...section("Known Risks", [{ list: risksOf(record) }], "None that twokey knows of."),
    ...section("Accepted Waivers", [table(["Finding", "Severity", "Rationale", "Approved By"], waivers)], "None."),
    ...section("Follow-Ups", [{ list: [...residualsOf(record), ...new Set(advice), ...next] }], "None."),
    ...section("Final Status", [
      { marker: `solution-acceptance: final-status = ${finalStatus}` },
      `Status: ${code(finalStatus)}.`,
    ]),
  ];
}
