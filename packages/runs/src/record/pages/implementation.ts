import type { TaskState } from "@twokey/core";
import { describeRung, iterationsOf } from "@twokey/core/internal";
import { type Block, code, section, short, table } from "../markdown.ts";
import { outcomeOf, type RunRecord, residualsOf, rungsOf, statusOf } from "../run-record.ts";
import { integrationOf } from "./integration.ts";

export function implementationPage(record: RunRecord): Block[] {
  const { state, result, criteria } = record;
  const { snapshots, changes } = result;
  const tasks = state.tasks.map((task) => [
    code(task.id),
    statusOf(record, task.id),
    String(iterationsOf(task)),
    task.attempt ? short(task.attempt.tree) : "",
  ]);
  const files = changes.map(({ path, change, lines }) => [
    code(path),
    change,
    lines ? `+${lines.added} -${lines.removed}` : "binary",
  ]);
  const coverage = criteria.map(({ task, id, text, coveredBy, status }) => [
    code(task),
    `${code(id)} ${text}`,
    code(...coveredBy),
    status,
  ]);
  const isLost = snapshots && snapshots.start !== snapshots.latest;
  return [
    ...section("Status", [`${code(progressOf(record))}. ${outcomeOf(record)}`]),
    ...section("Tasks", [table(["Task", "Status", "Iterations", "Tree"], tasks)]),
    ...section(
      "Changed Files",
      [table(["File", "Change", "Lines"], files)],
      isLost ? "They cannot be listed: the run's snapshots have been cleared away." : "None.",
    ),
    ...section(
      "Criterion Coverage",
      [table(["Task", "Criterion", "Checks", "Result"], coverage)],
      "No contract of this run names criteria.",
    ),
    ...section("Open Residuals", [{ list: residualsOf(record) }], "None."),
    ...section(
      "Test Evidence",
      [table(["Task", "When", "Result", "Evidence"], state.tasks.flatMap(evidenceOf))],
      "No check has run.",
    ),
    ...section(
      "Mutation Probes",
      [table(["Task", "Iteration", "File", "Before", "After", "Test", "Result", "Expectation"], probesOf(record))],
      "None has run.",
    ),
    ...integrationOf(record),
  ];
}

function progressOf({ state, result, entries }: RunRecord): string {
  if (result.status === "DONE") return "done";
  if (!entries.some(({ event }) => event.type === "turn.started")) return "not_started";
  if (!state.stop) return "in_progress";
  return result.status === "ABORTED" ? "blocked" : "partial";
}

function evidenceOf(task: TaskState): string[][] {
  const stages = [
    ["before the work", task.baseline?.rungs ?? []],
    ["latest tree", rungsOf(task).filter(({ mutant }) => !mutant)],
  ] as const;
  return stages.flatMap(([when, rungs]) => rungs.map((rung) => [code(task.id), when, rung.status, describeRung(rung)]));
}

/** Of every ladder that a task kept, so that a mutant that survived at first stays on the record. */
function probesOf({ entries }: RunRecord): string[][] {
  const expectations = { killed: "met", survived: "violated", inconclusive: "not_applicable" } as const;
  return entries.flatMap(({ before, after }) => {
    if (!after?.attempt || after.attempt.ladder === before?.attempt?.ladder) return [];
    const { iteration } = after.attempt;
    return rungsOf(after).flatMap(({ mutant, command }) => {
      if (!mutant) return [];
      const { file, outcome, why } = mutant;
      const change = [code(mutant.before), mutant.after === "" ? "nothing" : code(mutant.after)];
      const result = why ? `${outcome} (${why})` : outcome;
      return [[code(after.id), String(iteration), code(file), ...change, code(command), result, expectations[outcome]]];
    });
  });
}
