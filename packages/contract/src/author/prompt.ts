import type { RunState, TaskState } from "@twokey/core";
import {
  describeCheck,
  describeFinding,
  describeObjection,
  type Objection,
  preservesBehaviour,
} from "@twokey/core/internal";
import { bullets } from "../prompts/bullets.ts";
import type { Fence } from "../prompts/fence.ts";
import { precedentBrief } from "../prompts/precedent.ts";

// The reply's shape is not given as valid JSON, so that an echo of this prompt is never a contract.
export function authorPrompt(
  { notes, ancestry, precedent }: Pick<RunState, "notes" | "ancestry" | "precedent">,
  { contract, drafting, scope }: TaskState,
  fence: Fence,
): string {
  const { seed, objections, feedback } = drafting;
  const given = [
    ...seed.checks.map((check) => `check: ${describeCheck(check)}`),
    ...(seed.setup ? [`setup: ${seed.setup}`] : []),
    ...(seed.criteria ?? []).map(({ id, text }) => `criterion ${id}: ${text}`),
    ...(seed.holdout ? ["held-out tests, so write none"] : []),
  ];
  const isRed = ancestry !== undefined || !preservesBehaviour(seed.goal);
  const sections = [
    `You write the contract for the goal below: the checks that a coding agent must then pass. It is frozen before the work
starts, so it must be right the first time. Your folder holds the project, without its ignored files. Read it, and
change nothing: you cannot run anything, and twokey tries your checks for you.`,
    `# Goal\n\n${seed.goal}`,
    precedentBrief(precedent, fence),
    scope &&
      `This is one task of a plan. Check this task alone: later ones have not been done, and others may run beside it.${scope.owns.length > 0 ? ` Its worker may change only ${scope.owns.join(", ")}.` : ""}`,
    given.length > 0 &&
      `# Already in the contract\n\n${bullets(given)}\n\nThese stay. Add what is needed to show the goal.`,
    `# What makes a good contract

- ${isRed ? "At least one check fails now, and passes once the goal is met." : "If the goal is to keep behaviour as it is, the checks may pass now: they pin it."}
- Every right solution passes. Test behaviour through what the goal names, and assume no name or layout that it leaves open.
- No lazy solution passes. Use several inputs, and show that new code is really called.
- Use the project's own test runner, module system and folders, and keep all of its existing tests in the checks. Filter none out: one that the goal outdates is amended during the work.
- Write your files as the project's linter and formatter want them. Nobody can mend them later.
- Add new files only, and only checks: no file that exists, no part of the solution. Existing scripts in a manifest stay as they are.
- Checks fetch nothing, and give the same result each time. What must be installed goes in "setup"; without one, the lockfile's usual install is used.
- Bring every script and manifest that a check needs, if the project has none.
- A program that is yet to be written cannot be a check by itself: start it from a test.
- Paths are from your folder.`,
    ancestry &&
      `# The contract that this one replaces

Work was done under it, and it was then found unsound. Your folder holds the project from before that work, where your
checks must fail. Mend the fault, and ask no less of the goal.

${fence.around("earlier contract", partsOf(ancestry.contract))}

${fence.around("findings", bullets(ancestry.findings.map(describeFinding)) || "None were given.")}`,
    contract !== seed &&
      contract.checks.length > 0 &&
      `# Your last draft\n\n${fence.around("draft", partsOf(contract))}`,
    objections.length > 0 &&
      `# Why it was sent back\n\n${fence.around("objections", objections.map(evidenceFor).join("\n\n"))}`,
    [...notes, ...feedback].length > 0 && `# From the operator\n\n${bullets([...notes, ...feedback])}`,
    `# Your reply

Reply with the whole contract as one JSON object. Only "checks" is required.

{
  "criteria": [{ "id": a short name, "text": one thing that the goal requires }],
  "checks": [{ "run": a shell command that must exit 0, "covers": [ids of criteria] }],
  "files": [{ "path": a new file, "content": its text }],
  "holdout": [{ "path": a new test file that your checks would pick up, and that the agent never sees, "content": its text }],
  "setup": a shell command,
  "rubric": what a reviewer should look for that no check can show
}

A check may also be { "kind": "artifact", "path": a file to be made }, { "kind": "smoke", "run": a command }, or
{ "kind": "metric", "run": a command whose last number is measured, "min": a number, "max": a number }.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function partsOf({ criteria, checks, files, setup }: TaskState["contract"]): string {
  return JSON.stringify({ criteria, checks, files, setup }, null, 2);
}

function evidenceFor(objection: Objection): string {
  const output = "rung" in objection ? objection.rung.output : undefined;
  return [describeObjection(objection), output?.stdout.trim(), output?.stderr.trim()].filter(Boolean).join("\n");
}
