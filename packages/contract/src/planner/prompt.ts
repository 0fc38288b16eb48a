import type { Contract, Plan } from "@twokey/core";
import { describeCheck, type Precedent } from "@twokey/core/internal";
import { planText } from "../plan/file.ts";
import { bullets } from "../prompts/bullets.ts";
import type { Fence } from "../prompts/fence.ts";
import { precedentBrief } from "../prompts/precedent.ts";

export interface PlannerBrief {
  /** The run's sealed acceptance. */
  contract: Contract;
  mode: "delegated" | "batch";
  concurrency: number;
  notes: readonly string[];
  feedback: readonly string[];
  previous?: Plan;
  precedent?: Precedent;
  /** Why the last reply could not be used. */
  refusal?: string;
}

/** No text but the template's own comes after this line of the prompt. */
export const LAST_REQUEST =
  'Reply with the whole plan as one JSON object. Every task has "id", "goal" and "dependsOn"; the rest is optional.';

// The reply's shape is not given as valid JSON, and the last plan is YAML, so that an echo of this prompt is never a plan.
export function plannerPrompt(brief: PlannerBrief, fence: Fence): string {
  const { contract, notes, feedback, previous, refusal } = brief;
  const acceptance = [
    ...contract.checks.map((check) => `check: ${describeCheck(check)}`),
    ...(contract.criteria ?? []).map(({ id, text }) => `criterion ${id}: ${text}`),
    ...(contract.rubric ? [`rubric: ${contract.rubric}`] : []),
    ...(contract.files ?? []).map(({ path }) => `frozen file, which twokey adds: ${path}`),
    ...contract.protect.map((glob) => `frozen: ${glob}`),
    ...contract.unprotect.map((glob) => `not frozen: ${glob}`),
  ];
  const sections = [
    `You write the plan for the goal below: the tasks that coding agents will then carry out. It is frozen before the work
starts. Your folder holds the project. Read it, and change nothing: you cannot write files or run anything.`,
    `# Goal\n\n${contract.goal}`,
    precedentBrief(brief.precedent, fence),
    `# Acceptance

When every task is done, twokey holds the whole project to the goal and to the following, by itself. Add no task for it.

${bullets(acceptance)}`,
    `# How the tasks run\n\n${schedule(brief)}
Each task has a fresh agent, which has not seen your reasoning. It is checked and reviewed before its work is merged.`,
    `# What makes a good plan

- Few tasks, each a piece of work that can be checked by itself. A small goal is one task. No task only reads, reviews or runs tests.
- A task's goal stands alone. Where tasks meet, give the same names, signatures and paths in each.
- "dependsOn" names just the tasks whose work this one needs. Give [] for none: left out, it means every task above.
- "owns" lists all that the task may change, and any other change fails it. Remember its tests, and any manifest, lockfile or index file that it must touch.
- Tasks that can run together own different paths. Give a file that several need to one task, on which the others depend.
- Give "verify" only if you know a command that fails now, and passes once this task and those it depends on are done. Otherwise leave it out, and an author writes the task's checks.
- Existing tests, check scripts and runner settings are frozen. A task may add tests, but cannot pass by changing those.
- Paths and globs are from your folder.`,
    previous && `# Your last plan\n\n${fence.around("plan", planText(previous))}`,
    refusal && `# Why your last reply was sent back\n\n${fence.around("refusal", refusal)}`,
    [...notes, ...feedback].length > 0 && `# From the operator\n\n${bullets([...notes, ...feedback])}`,
    `# Your reply

${LAST_REQUEST}

{
  "phases": [
    {
      "id": a short name of letters, digits and hyphens, other than main,
      "goal": what is true when the task is done,
      "dependsOn": [ids of other tasks],
      "owns": [globs of all that it may change],
      "forbids": [globs that it may not change],
      "delivers": [files that it must write, within "owns", and no globs],
      "verify": [shell commands that must exit 0],
      "rubric": what a reviewer should look for that no check can show
    }
  ]
}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function schedule({ mode, concurrency }: PlannerBrief): string {
  return mode === "batch" && concurrency > 1
    ? `Up to ${concurrency} tasks run at once, each in a checkout of its own, as soon as those it depends on are merged. Tasks whose "owns" overlap take turns.`
    : "One task runs at a time, on the merged work of those before it.";
}
