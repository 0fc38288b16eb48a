import type { Plan, PlanTask } from "../schema/plan.ts";
import { counted, listOf } from "../text/words.ts";
import { type Fact, fact, type Outline } from "./outline.ts";
import type { PlanPreview } from "./previews.ts";

const NAMED = 8;

export function planOutline({ tasks, playbook }: Plan, hash: string): Outline {
  return {
    kind: "plan",
    hash,
    facts: fact("Templates", [playbook?.templates.map(({ name }) => name).join(", ")]),
    tasks: tasks.map((task) => ({ id: task.id, goal: task.goal, facts: taskFacts(task) })),
    files: [],
    warnings: [],
  };
}

/** A plan and how it would run, before it is sealed. */
export function planSealOutline({ plan, planHash, mode, concurrency, waves }: PlanPreview): Outline {
  const outline = planOutline(plan, planHash);
  const pace = mode === "batch" ? `up to ${concurrency} at once, each as soon as it can start` : "one at a time";
  const authored = plan.tasks.filter(isAuthored).map(({ id }) => id);
  const facts = [
    ...fact("Plan", [`${counted(plan.tasks.length, "task")}, ${pace}; then acceptance of the goal`]),
    ...outline.facts,
    ...fact("Not used", plan.playbook?.notices ?? []),
    ...fact(
      "Schedule",
      mode === "batch" ? waves.map((ids, index) => `${index + 1}. ${ids.join(", ")}`) : [waves.flat().join(", ")],
    ),
  ];
  const warning = `Checks for ${listOf(authored)} are written when each starts. Without -d, you are asked to seal them then.`;
  return { ...outline, facts, warnings: authored.length > 0 ? [warning] : [] };
}

function taskFacts({ dependsOn, verify, owns, forbids, delivers, temporary, rubric, executor, job }: PlanTask): Fact[] {
  const { when = [], check, prints, maxWaves } = job?.halting ?? {};
  const worker = [executor?.harness, executor?.model].filter(Boolean).join(":");
  return [
    ...fact("after", [listOf(dependsOn, NAMED)]),
    ...fact("owns", [owns.join(", ")]),
    ...fact("forbids", [forbids.join(", ")]),
    ...fact("temporary", [temporary && "its checks need not pass at the end"]),
    ...fact("delivers", [delivers.join(", ")]),
    ...fact("mode", [
      job && job.mode !== "leaf" && `${job.mode}${maxWaves ? `, at most ${counted(maxWaves, "wave")}` : ""}`,
    ]),
    ...fact("inputs", [job?.inputs.map(({ path }) => path).join(", ")]),
    ...fact("outputs", [
      job?.outputs.map(({ path, isDeleted }) => (isDeleted ? `${path} (deleted)` : path)).join(", "),
    ]),
    ...fact("script", [job?.script], "code"),
    ...fact("halts", [...when, check, prints], "code"),
    ...fact("check", verify, "code"),
    ...fact("rubric", [rubric]),
    ...fact("worker", [[worker, ...(executor?.args ?? [])].join(" ").trim()]),
  ];
}

function isAuthored({ verify, job, hasNoAuthor }: PlanTask): boolean {
  return (
    verify.length === 0 &&
    !hasNoAuthor &&
    (!job || (job.mode === "leaf" && job.script === undefined && job.outputs.length === 0))
  );
}
