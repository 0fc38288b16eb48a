import { type Fence, precedentBrief } from "@twokey/contract/internal";
import type { RunState, TaskState } from "@twokey/core";
import { describeCheck, listOf, repeatsOf } from "@twokey/core/internal";
import { invitesProbes } from "@twokey/verify/internal";
import { feedbackFor } from "./worker-feedback.ts";

/** Every prompt stands alone, since an agent may have no session to remember the last one by. */
export function workerPrompt(
  run: Pick<RunState, "notes" | "settings" | "precedent">,
  task: TaskState,
  fence: Fence,
  brief: readonly string[] = [],
): string {
  const { contract, baseline } = task;
  const commands = [
    baseline?.build,
    ...contract.checks.map((check) => (check.kind === "command" ? check.run : undefined)),
  ];
  const checks = [
    ...commands.flatMap((command) => (command === undefined ? [] : `\`${command}\``)),
    ...contract.checks.filter(({ kind }) => kind !== "command").map(describeCheck),
  ];
  const rubrics = [contract.rubric, ...contract.gates.map(({ rubric }) => rubric)].filter(Boolean);
  const sections = [
    `# Goal\n\n${contract.goal}`,
    contract.criteria?.map(({ id, text }) => `- ${id}: ${text}`).join("\n"),
    feedbackFor(task, fence),
    ...brief,
    precedentBrief(run.precedent, fence),
    run.notes.length > 0 && `# Notes from the operator\n\n${run.notes.map((note) => `- ${note}`).join("\n")}`,
    `# How your work is judged

${checksText(task, checks)}

${rules(task)}
- An independent reviewer then reads your diff against the goal. Solve the general problem, not the visible cases.
- Edit the files in this folder. There is no need to commit or push. Keep the user's own unfinished work, which is uncommitted here or in the last commit.
- Your last message is shown to the user, and goes into the commit. Say in a few lines what you did, and what is left for them to decide.`,
    rubrics.length > 0 && `# What reviewers look for\n\n${rubrics.join("\n\n")}`,
    invitesProbes(contract) &&
      `# Probes

To show that the tests would catch a fault in your change, add a line to your reply that starts with "PROBE:" and holds
{ "file": its path, "before": text that is in it once, "after": a wrong version that still builds } as JSON. twokey makes that
change on every green tree from then on, and the tests must fail. One that they do not catch blocks the run.`,
    `# If it cannot be done

If the goal or the checks are wrong or impossible, or you need something that only a person can give, do not work
around them. Say so by ending your reply with a line of the form "BLOCKED: <reason>". That is a good outcome.

This is iteration ${task.iterations + 1} of at most ${run.settings.maxIterations}.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function checksText({ parent }: TaskState, checks: readonly string[]): string {
  if (checks.length === 0) return "This task has no commands of its own to pass.";
  const when = parent ? "When the tasks that you add have finished" : "When your turn ends";
  return `${when}, these commands are run for you and must pass. You may run them yourself too.

${checks.map((check) => `- ${check}`).join("\n")}`;
}

function rules({ contract, baseline }: TaskState): string {
  const hasTests = !baseline?.caveats.some(({ code }) => code === "no-tests");
  return [
    !contract.inPlace &&
      "They run in a clean copy of the project. Ignored files that you add or change are not in it, so declare dependencies in the manifest.",
    hasTests
      ? "Existing tests, fixtures, snapshots, check scripts and runner settings are frozen: the checks run once without your edits to them, and once with. Every existing test must still run and pass."
      : "The project has no tests yet. Any check script is frozen: edits to it do not count.",
    hasTests &&
      "If the goal itself changes or removes what a test expects, update that test, and keep it as strict as it was. An arbiter that sees only the goal decides whether it called for that. Never edit a test to get round a failure.",
    hasTests &&
      `If you change behaviour, add or update a test that fails without your change. Your tests are also run on the old source, and the reviewer is told what they show.${contract.requireEvidence ? " With no such test, the work is refused." : ""}`,
    repeatsOf(contract) > 1 && `The commands must pass ${repeatsOf(contract)} times in a row.`,
    contract.knownFailures &&
      `These tests are known to fail, and are not yours to mend: ${listOf(contract.knownFailures, 20)}.`,
    contract.files &&
      `These files were written for this goal, and can never be changed: ${listOf(
        contract.files.map(({ path }) => path),
        20,
      )}.`,
    contract.holdout && "Held-out tests run as well. You are told only how many fail.",
    "No value from an env file or the environment may go into a file, and nor may a new `.env`.",
    "Source must not disarm assertions, make a value equal to everything, sense the test runner, or exit on import.",
    contract.protect.length > 0 && `These can never be changed: ${listOf(contract.protect, 20)}.`,
    contract.unprotect.length > 0 && `Not frozen, and yours to change: ${listOf(contract.unprotect, 20)}.`,
  ]
    .filter(Boolean)
    .map((rule) => `- ${rule}`)
    .join("\n");
}
