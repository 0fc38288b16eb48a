import { describeRetry, describeRung, mainOf, type RetryReason } from "@twokey/core/internal";
import { sayStop } from "../history.ts";
import { type Block, code, filled, section, short, table } from "../markdown.ts";
import { type RunRecord, rungsOf } from "../run-record.ts";

/** How the tasks came together. Nothing for a run that was never in `batch` mode. */
export function integrationOf(record: RunRecord): Block[] {
  const { state, entries } = record;
  if (state.settings.mode !== "batch" && state.modeChanges.every(({ from }) => from !== "batch")) return [];
  const events = entries.map(({ event }) => event);
  const landings = events
    .filter((event) => event.type === "merge.landed")
    .map(({ tasks, rechecked, tree }, index) => [
      String(index + 1),
      code(...tasks),
      code(...rechecked) || "none needed",
      short(tree),
    ]);
  const say = (task: string, retry: RetryReason) =>
    `${code(task)}: ${describeRetry(retry, (reason) => sayStop(reason, record))}`;
  const conflicts = events.flatMap((event) => {
    if (event.type === "task.returned" && event.setback.code !== "failed") return say(event.task, event.setback);
    if (event.type === "run.stopped" && event.reason.code === "collision") return sayStop(event.reason, record);
    if (event.type !== "merge.synced") return [];
    return event.returned.map(({ task, paths }) => say(task, { code: "collision", paths }));
  });
  const part = (heading: string, blocks: Block[], otherwise: string): Block[] => [
    { heading, level: 3 },
    ...(filled(blocks).length > 0 ? blocks : [otherwise]),
  ];
  const main = mainOf(state);
  const judged = main?.base ? rungsOf(main) : [];
  const verdict = `Acceptance ${main?.phase === "done" ? "passed" : "has not passed"} on ${short(main?.attempt?.tree ?? "")}.`;
  return section("Integration", [
    ...part(
      "Merge Order",
      [table(["Order", "Tasks", "Checked again", "Merged tree"], landings)],
      "No task has landed.",
    ),
    ...part("Conflicts", [{ list: conflicts }], "None."),
    ...part(
      "Result on the Merged Tree",
      judged.length > 0 || main?.phase === "done" ? [verdict, { list: judged.map(describeRung) }] : [],
      "Acceptance has not judged it.",
    ),
  ]);
}
