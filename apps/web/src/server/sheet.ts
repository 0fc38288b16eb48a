import { type Contract, type Plan, type PlanTask, repeatsOf, type Settings } from "@twokey/core";
import { type ApprovalPreview, describeRights, type Question, type SealPreview } from "@twokey/engine";
import { describeCheck, describeObjection, describeRung, listOf } from "@twokey/verify";

const NAMED_FILES = 30;

export interface Fact {
  label: string;
  lines: string[];
  isCode: boolean;
}

/** A contract or a plan, laid out for reading. Commands are never cut: they are what is being agreed to. */
export interface Sheet {
  kind: "contract" | "plan" | "commands";
  hash: string;
  facts: Fact[];
  files: { path: string; content: string }[];
  tasks: { id: string; goal: string; facts: Fact[] }[];
}

/** What a run waits for a person to decide. */
export type Asking = { id: string; task?: string } & (
  | { kind: "note"; text: string }
  | ({ kind: "amendments" } & ApprovalPreview)
  | { kind: Sheet["kind"]; sheet: Sheet; warnings: string[]; editable?: string; takesFeedback: boolean }
);

type Lines = readonly (string | false | undefined)[];

export function askingOf(question: Question, settings: Settings | null): Asking {
  const { id } = question;
  if (question.kind === "note") return { id, kind: "note", task: question.note.from, text: question.note.text };
  if (question.kind === "amendments") return { id, kind: "amendments", ...question.preview };
  if (question.kind === "commands") {
    const { commands, files, task } = question.preview;
    const sheet: Sheet = { kind: "commands", hash: "", facts: code("Commands", commands), files, tasks: [] };
    const warnings = ["The author wrote these. They run with your rights, to try its draft before Seal."];
    return { id, kind: "commands", task, sheet, warnings, takesFeedback: false };
  }
  const { kind, text: editable } = question;
  if (kind === "plan") {
    const { plan, planHash, mode, concurrency, hasPlanner } = question.preview;
    const pace = fact("Pace", [mode === "batch" ? `Up to ${concurrency} tasks at once` : "One task at a time"]);
    const warnings = plan.playbook?.notices ?? [];
    return { id, kind, sheet: planSheet(plan, planHash, pace), warnings, editable, takesFeedback: hasPlanner };
  }
  const { preview } = question;
  const { contract, contractHash, task, hasAuthor } = preview;
  const guarded = Object.values(preview.protected).flat();
  const sheet = contractSheet(contract, contractHash, [
    ...code("Inferred setup", [contract.setup === undefined && preview.inferredSetup]),
    ...code("Inferred build", [contract.build === undefined && preview.inferredBuild]),
    ...code("Red now", preview.red?.flatMap((rung) => [describeRung(rung), rung.failures]) ?? []),
    ...code("Protected", [guarded.length > 0 && listOf([...new Set(guarded)], NAMED_FILES)]),
    ...fact("Rights", settings !== null && !task ? describeRights(settings, preview.inFolder) : []),
    ...fact("Limits", [settings !== null && !task && limitsOf(settings)]),
  ]);
  const warnings = warningsOf(preview);
  return {
    id,
    kind,
    task,
    sheet,
    warnings,
    editable: contract.holdout ? undefined : editable,
    takesFeedback: hasAuthor,
  };
}

/** Of held-out tests it gives only the number. */
export function contractSheet(contract: Contract, hash: string, more: Fact[] = []): Sheet {
  const { criteria = [], files = [], waive = [], vars = {}, holdout, gates, quorum, review } = contract;
  const facts = [
    ...fact("Goal", [contract.goal]),
    ...fact(
      "Criteria",
      criteria.map(({ id, text }) => `${id}: ${text}`),
    ),
    ...code("Setup", [contract.setup]),
    ...code("Build", [contract.build]),
    ...code("Checks", contract.checks.map(describeCheck)),
    ...fact("Repeat", [repeatsOf(contract) > 1 && `The commands must pass ${repeatsOf(contract)} times in a row.`]),
    ...code("Known failures", contract.knownFailures ?? []),
    ...fact("Evidence", [contract.requireEvidence && "Some test or check must fail without the change."]),
    ...fact("Held out", [holdout && `Files that the worker never sees: ${holdout.files.length}`]),
    ...code("Held-out check", [holdout?.run]),
    ...fact("Rubric", [contract.rubric]),
    ...fact("Sign-off", [
      ...gates.map(({ name, rubric }) => (rubric ? `${name}: ${rubric}` : name)),
      review && `The method is ${review}.`,
      quorum !== undefined && `Each gate needs a majority of ${quorum}.`,
      contract.adversarial && "Critics attack the contract, and refuters every green.",
    ]),
    ...more,
    ...code("Also protected", contract.protect),
    ...code("Unprotected", contract.unprotect),
    ...code(
      "Waived tripwires",
      waive.map(({ tripwire, path }) => (path ? `${tripwire} in ${path}` : tripwire)),
    ),
    ...code(
      "Variables",
      Object.entries(vars).map((pair) => pair.join("=")),
    ),
    ...code("Secrets passed", contract.env),
  ];
  return { kind: "contract", hash, facts, files, tasks: [] };
}

export function planSheet({ tasks, playbook }: Plan, hash: string, more: Fact[] = []): Sheet {
  const facts = [...more, ...fact("Templates", [playbook?.templates.map(({ name }) => name).join(", ")])];
  return { kind: "plan", hash, facts, files: [], tasks: tasks.map(taskSheet) };
}

function taskSheet(task: PlanTask): Sheet["tasks"][number] {
  const { id, goal, job, executor, verify } = task;
  const { when = [], check, prints } = job?.halting ?? {};
  const facts = [
    ...fact("After", [task.dependsOn.join(", ")]),
    ...code("Checks", verify),
    ...fact("Checks", [verify.length === 0 && !task.hasNoAuthor && !job && "An author writes them when it starts."]),
    ...code("Owns", task.owns),
    ...code("Forbids", task.forbids),
    ...fact("Temporary", [task.temporary && "Its checks need not pass at the end"]),
    ...code("Delivers", task.delivers),
    ...fact("Mode", [job?.mode !== "leaf" && job?.mode]),
    ...code("Inputs", job?.inputs.map(({ path }) => path) ?? []),
    ...code("Outputs", job?.outputs.map(({ path, isDeleted }) => (isDeleted ? `${path} (deleted)` : path)) ?? []),
    ...code("Script", [job?.script]),
    ...code("Halts", [...when, check, prints]),
    ...fact("Rubric", [task.rubric]),
    ...fact("Worker", [[executor?.harness, executor?.model, ...(executor?.args ?? [])].filter(Boolean).join(" ")]),
  ];
  return { id, goal, facts };
}

function limitsOf({ maxIterations, candidates = 1, budgetUsd, budgetTokens, budgetTimeMs }: Settings): string {
  return present([
    `Iterations: ${maxIterations}`,
    candidates > 1 && `Candidates: ${candidates}`,
    budgetUsd !== undefined && `Dollars: ${budgetUsd}`,
    budgetTokens !== undefined && `Tokens: ${budgetTokens.toLocaleString("en")}`,
    budgetTimeMs !== undefined && `Minutes: ${Math.ceil(budgetTimeMs / 60_000)}`,
  ]).join(" · ");
}

function warningsOf({ objections, contract, hasTests, awaited, unprotectedInline, idleGlobs }: SealPreview): string[] {
  const naming = (words: string, names: string[]) => names.length > 0 && `${words}: ${listOf(names)}`;
  return present([
    ...objections.map(describeObjection),
    contract.checks.length > 0 && !hasTests && "No tests exist yet. Any that the checks run will be the worker's own.",
    naming("The worker will write what a check names", awaited),
    naming("Tests inside these source files are not protected", unprotectedInline),
    naming("These globs match no file", idleGlobs),
    contract.inPlace && "The checks run in your folder, not in a clean room.",
  ]);
}

function fact(label: string, given: Lines, isCode = false): Fact[] {
  const lines = present(given);
  return lines.length > 0 ? [{ label, lines, isCode }] : [];
}

function code(label: string, lines: Lines): Fact[] {
  return fact(label, lines, true);
}

function present(lines: Lines): string[] {
  return lines.flatMap((line) => line || []);
}
