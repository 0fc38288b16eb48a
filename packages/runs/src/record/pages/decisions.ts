import { ADJUDICATION, vetoOf } from "@twokey/core/internal";
import { dateOf } from "../history.ts";
import { type Block, code, section, table } from "../markdown.ts";
import type { RunRecord } from "../run-record.ts";

export function decisionsPage(record: RunRecord): Block[] {
  const rows = record.decisions.map(({ id, at, line, trigger, decision, authority, consequences, supersedes }) => [
    id,
    dateOf(at),
    `${trigger.replace(/\.$/, "")} (log line ${line})`,
    decision,
    authority,
    consequences ?? "",
    supersedes ?? "",
  ]);
  const escalations = escalationsOf(record);
  return [
    { marker: `review-round-escalation: choice = ${escalations.at(-1)?.choice ?? "n/a"}` },
    table(["ID", "Date", "Trigger / Evidence", "Decision", "Authority / Source", "Consequences", "Supersedes"], rows),
    ...section(
      "Escalation",
      [
        table(
          ["Task", "Choice", "Reason"],
          escalations.map(({ task, choice, reason }) => [code(task), choice, reason]),
        ),
      ],
      "None.",
    ),
  ];
}

/** The gravest last. */
function escalationsOf({ decisions, rounds, state }: RunRecord): { task: string; choice: string; reason: string }[] {
  const held = state.tasks.filter(({ attempt, child }) => vetoOf(attempt) && (state.stop || child?.failure));
  return [
    ...decisions.flatMap(({ id, escalates: task }) =>
      task ? { task, choice: "tier_escalation", reason: `Another agent took over the work (${id}).` } : [],
    ),
    ...rounds
      .filter(({ stages }) => stages.some(({ stage }) => stage.name === ADJUDICATION.name))
      .map(({ task, number }) => ({ task, choice: "advisor", reason: `The bar was judged in round ${number}.` })),
    ...held.map(({ id }) => ({ task: id, choice: "merge_hold", reason: "It stopped with a veto standing." })),
  ];
}
