import { type Attempt, firstNotGreen, type RungResult, type RunState, type TaskState, vetoOf } from "@twokey/core";
import { describeDivergence, describeRung, type Fence, listOf } from "@twokey/verify";

/** Every prompt stands alone, since an agent may have no session to remember the last one by. */
export function workerPrompt(run: Pick<RunState, "notes" | "settings">, task: TaskState, fence: Fence): string {
  const { contract, baseline } = task;
  const commands = [baseline?.build, ...contract.checks.map((check) => check.run)].filter(
    (command) => command !== undefined,
  );
  const sections = [
    `# Goal\n\n${contract.goal}`,
    run.notes.length > 0 && `# Notes from the operator\n\n${run.notes.map((note) => `- ${note}`).join("\n")}`,
    `# How your work is judged

When your turn ends, these commands are run for you and must pass. You may run them yourself too.

${commands.map((command) => `- \`${command}\``).join("\n")}

${rules(task)}
- An independent reviewer then reads your diff against the goal. Solve the general problem, not the visible cases.
- Edit the files in this folder. There is no need to commit, and the uncommitted changes already here are the user's: keep them.`,
    feedback(task, fence),
    `# If it cannot be done

If the goal or the checks are wrong or impossible, or you need something that only a person can give, do not work
around them. Say so by ending your reply with a line of the form "BLOCKED: <reason>". That is a good outcome.

This is iteration ${task.iterations + 1} of at most ${run.settings.maxIterations}.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

/** The reason with which a reply ends, if it ends by saying that the worker is blocked. */
export function blockedReason(reply: string): string | undefined {
  const lastLine =
    reply
      .replace(/\n```\s{0,10}$/, "")
      .trimEnd()
      .split("\n")
      .at(-1) ?? "";
  const reason = /^[\s*_`>#-]{0,8}BLOCKED[*_`]{0,3}:[*_`]{0,3}(.*)/.exec(lastLine)?.[1];
  return reason === undefined ? undefined : reason.slice(0, 2000).trim().replace(/\*\*$/, "") || "no reason given";
}

function rules({ contract, baseline }: TaskState): string {
  const hasTests = !baseline?.caveats.some(({ code }) => code === "no-tests");
  return [
    !contract.inPlace &&
      "They run in a clean copy of the project. Ignored files that you add or change are not in it, so declare dependencies in the manifest.",
    hasTests
      ? "Existing tests, fixtures, check scripts and runner settings are frozen: the checks run once without your edits to them, and once with. Add tests freely, but every existing test must still run and pass."
      : "The project has no tests yet. Any check script is frozen: edits to it do not count.",
    contract.protect.length > 0 && `Also frozen: ${listOf(contract.protect, 20)}.`,
    contract.unprotect.length > 0 && `Not frozen, and yours to change: ${listOf(contract.unprotect, 20)}.`,
  ]
    .filter(Boolean)
    .map((rule) => `- ${rule}`)
    .join("\n");
}

function feedback({ attempt, baseline, streak, trial }: TaskState, fence: Fence): string | undefined {
  const red = attempt ? attempt.ladder && firstNotGreen(attempt.ladder) : baseline && firstNotGreen(baseline);
  const edits = attempt?.ladder?.protectedEdits ?? [];
  const parts = [
    streak.failedTurns.length > 0 && "Your last turn was cut short. What it changed is still here.",
    red && failure(red, fence),
    red?.against === "sealed" &&
      edits.length > 0 &&
      `That run was made without your edits to these frozen files: ${listOf(edits, 20)}.`,
    trial?.divergence &&
      `The check passes in your folder and not in the clean copy: ${describeDivergence(trial.divergence)}.`,
    veto(attempt, fence),
  ].filter(Boolean);
  const title = attempt ? `What happened after iteration ${attempt.iteration}` : "The checks before any work";
  return parts.length > 0 ? `# ${title}\n\n${parts.join("\n\n")}` : undefined;
}

function failure(rung: RungResult, fence: Fence): string {
  const { tests, output, logPath, status } = rung;
  return [
    `${describeRung(rung)}.${status === "error" ? " That is no verdict on your work, unless something in it never ends." : ""}`,
    tests?.failing.length && fence.around("failing tests", tests.failing.join("\n")),
    output?.stdout.trim() && fence.around("stdout", output.stdout),
    output?.stderr.trim() && fence.around("stderr", output.stderr),
    logPath && `The full output is in ${logPath}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function veto(attempt: Attempt | undefined, fence: Fence): string | undefined {
  const findings = vetoOf(attempt)?.review.findings;
  const rows = findings?.map(
    ({ severity, path, description }) => `- ${severity}${path ? `, ${path}` : ""}: ${description}`,
  );
  return (
    rows &&
    `The checks passed, but the reviewer vetoed the change:\n\n${fence.around("findings", rows.join("\n") || "It gave no reason.")}`
  );
}
