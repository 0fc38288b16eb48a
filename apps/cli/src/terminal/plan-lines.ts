import type { PlanTask } from "@twokey/core";
import type { PlanPreview } from "@twokey/engine";
import { listOf } from "@twokey/verify";
import { goalLines } from "./contract-lines.ts";
import { counted, field, oneLine, type Palette, plain } from "./text.ts";

const NAMED = 8;

/** A plan as a person reads it before sealing. Commands and paths are never cut: they are what is being agreed to. */
export function planLines({ plan, mode, concurrency, waves }: PlanPreview, palette: Palette): string[] {
  const pace = mode === "batch" ? `up to ${concurrency} at once, each as soon as it can start` : "one at a time";
  const order = waves.map((ids, index) => `${palette.dim(`${index + 1}.`)} ${ids.join(", ")}`);
  const authored = plan.tasks.filter(isAuthored).map(({ id }) => id);
  return [
    ...field("Plan", [`${counted(plan.tasks.length, "task")}, ${pace}; then acceptance of the goal`], palette),
    ...field(
      "Templates",
      plan.playbook?.templates.length ? [oneLine(plan.playbook.templates.map(({ name }) => name).join(", "))] : [],
      palette,
    ),
    ...field(
      "Not used",
      (plan.playbook?.notices ?? []).map((notice) => palette.yellow(oneLine(notice))),
      palette,
    ),
    ...field(
      "Tasks",
      plan.tasks.flatMap((task) => taskLines(task, palette)),
      palette,
    ),
    ...field("Schedule", mode === "batch" ? order : [waves.flat().join(", ")], palette),
    ...field(
      "Beware",
      authored.length > 0
        ? [
            palette.yellow(
              `Checks for ${listOf(authored)} are written when each starts. Without -d, you are asked to seal them then.`,
            ),
          ]
        : [],
      palette,
    ),
  ];
}

function isAuthored({ verify, job, hasNoAuthor }: PlanTask): boolean {
  return (
    verify.length === 0 &&
    !hasNoAuthor &&
    (!job || (job.mode === "leaf" && job.script === undefined && job.outputs.length === 0))
  );
}

function taskLines(task: PlanTask, palette: Palette): string[] {
  const { id, goal, dependsOn, verify, owns, forbids, delivers, rubric, executor, job } = task;
  const [first = "", ...rest] = goalLines(goal).filter(Boolean);
  const commands = (label: string, texts: readonly (string | undefined)[]) =>
    texts.flatMap((text) =>
      plain(text ?? "")
        .split("\n")
        .filter(Boolean)
        .map((line, index): [string, string] => [index === 0 ? label : "", palette.cyan(line)]),
    );
  const facts: [label: string, text: string][] = [
    ["after", listOf(dependsOn, NAMED)],
    ["owns", oneLine(owns.join(", "))],
    ["forbids", oneLine(forbids.join(", "))],
    ["temporary", task.temporary ? "its checks need not pass at the end" : ""],
    ["delivers", oneLine(delivers.join(", "))],
    [
      "mode",
      job && job.mode !== "leaf"
        ? `${job.mode}${job.halting ? `, at most ${counted(job.halting.maxWaves, "wave")}` : ""}`
        : "",
    ],
    ["inputs", oneLine((job?.inputs ?? []).map(({ path }) => path).join(", "))],
    [
      "outputs",
      oneLine((job?.outputs ?? []).map(({ path, isDeleted }) => (isDeleted ? `${path} (deleted)` : path)).join(", ")),
    ],
    ...commands("script", [job?.script]),
    ...commands("halts", [...(job?.halting?.when ?? []), job?.halting?.check, job?.halting?.prints]),
    ...commands("check", verify),
    ["rubric", oneLine(rubric ?? "")],
    ["worker", oneLine([executor?.harness, executor?.model].filter(Boolean).join(":"))],
  ];
  return [
    `${palette.bold(id)}: ${first}`,
    ...rest.map((line) => `  ${line}`),
    ...facts.filter(([, text]) => text !== "").map(([label, text]) => `  ${palette.dim(label.padEnd(9))}${text}`),
  ];
}
