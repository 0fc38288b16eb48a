import type { Settings } from "@twokey/core";
import { formatDuration, shellWord } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";

export interface NextStep {
  advice: string;
  /** Works when pasted. Absent when there is nothing to run. */
  command?: string;
}

const MORE_ITERATIONS = 5;

export function nextStep(result: RunResult): NextStep {
  const { status, reason, runId, settings, contract } = result;
  const place = result.worktree ? `the worktree ${result.worktree.name}` : "your folder";
  if (result.isDelivering) return { advice: "The work is verified, and is being committed." };
  if (status === "DONE" && result.isUndone)
    return { advice: "The change has been undone. To put it back:", command: `twokey runs undo ${runId} --redo` };
  if (status === "DONE") {
    const { delivery } = result;
    const install = result.install ? ` It changes the dependencies, so run \`${result.install}\`.` : "";
    if (delivery?.error)
      return {
        advice: "The work is verified and kept. Put that right, and then:",
        command: `twokey --resume ${runId}`,
      };
    if (delivery?.pullRequest)
      return { advice: `The pull request is ready for review.${result.isApplied ? install : ""}` };
    if (delivery?.commit && !result.isApplied)
      return {
        advice: `The change is committed to ${delivery.branch}, which is not checked out. To have it in your folder too:`,
        command: `twokey runs apply ${runId}`,
      };
    if (delivery?.commit && !result.worktree)
      return {
        advice: `The change is committed${delivery.branch ? ` to ${delivery.branch}` : ""}.${install} To read it:`,
        command: `git show ${delivery.commit.slice(0, 10)}`,
      };
    if (result.worktree) return takingStep(result, result.worktree);
    if (!result.snapshots || result.changes.length === 0) return { advice: "Nothing had to change." };
    if (!result.isApplied)
      return { advice: "The change is not in your folder. To take it:", command: `twokey runs apply ${runId}` };
    return {
      advice: `The change is ${result.isCommitted ? "committed" : "in your folder, ready to commit"}.${install} To read it:`,
      command: `twokey runs diff ${runId}`,
    };
  }
  if (!reason) return { advice: "It is still running. Look again with:", command: `twokey runs show ${runId}` };
  if (reason.code === "log-damaged" || !settings || !contract) {
    return {
      advice: `A damaged run cannot be resumed, so start a new one. If it has left work in ${place}, \`twokey verify "<goal>" --review\` judges that.`,
    };
  }

  const resume = (advice: string, ...flags: string[]): NextStep => ({
    advice,
    command: ["twokey run --resume", runId, ...flags, ...raisedLimits(result, settings)].join(" "),
  });
  // A new run takes what is in the folder for the user's own, and shows it to no reviewer.
  const isInFolder = result.changes.length > 0 && result.isApplied;
  const startAnew = isInFolder
    ? `take its work out with \`twokey runs undo ${runId}\` and start a new run`
    : "start a new run";
  const taking = result.isApplied
    ? `What has landed is in ${place}. Now`
    : `Take what has landed with \`twokey runs apply ${runId}\`. Then`;
  const waiving = result.review?.verdict === "veto" ? ", or set a finding aside with --waive F1" : "";
  const doubled = (flag: string, ms: number) => `--${flag} ${formatDuration(Math.max(2 * ms, 1000))}`;
  const patience = (call: { status: string; limit?: string }) => {
    if (call.status !== "timed-out") return [];
    return [
      call.limit === "idle"
        ? doubled("idle-timeout", settings.idleTimeoutMs)
        : doubled("agent-timeout", settings.agentTimeoutMs),
    ];
  };

  switch (reason.code) {
    case "max-iterations":
      return resume(`Give it more iterations${waiving}:`);
    case "budget":
      return resume("Raise the budget:");
    case "no-diff":
    case "repeated-failure":
    case "oscillation":
      return resume(`Resume, best with advice for the worker in --note "..."${waiving}:`);
    case "needs-approval":
      return {
        advice: `If that is wrong, resume with --note "..." to send it back. If it is right${reason.proposals.every(({ how }) => how === "set-aside") ? " to leave them failing" : ""}:`,
        command: ["twokey run --resume", runId, "--approve", ...raisedLimits(result, settings)].join(" "),
      };
    case "collision":
      return resume(
        `Resume to have that work done again on top of your edits${result.snapshots ? `, or read it first with \`twokey runs diff ${runId}\`` : ""}:`,
      );
    case "red-merge":
      return resume("Resume to have the worker mend that, with your edits in its checkout:");
    case "other-branch":
      return {
        advice: `Go back to ${reason.sealed ?? "the commit of Seal"} and run \`twokey --resume ${runId}\`, or take the work here:`,
        command: `twokey runs apply ${runId}`,
      };
    case "script-failed":
      return resume(
        `${reason.rung.kind === "script" ? "" : "Ignored files count only if `outputs` names them. "}If the playbook is wrong, correct it and start a new run. Otherwise put the cause right, and resume:`,
        ...(reason.rung.fault?.code === "timeout" ? [doubled("agent-timeout", settings.agentTimeoutMs)] : []),
      );
    case "batch-rejected":
      return resume(
        `Correct the playbook and start a new run, or repair the files that ${reason.statusPath ?? "STATUS.md"} lists, and resume:`,
      );
    case "missing-input":
      return resume(`Add them to ${place}, and resume:`);
    case "max-waves":
    case "gave-up":
      return resume(`${taking} start a new run for more, or finish the work yourself and have it judged again:`);
    case "cluster-failed":
      return resume("Put that right and resume, or add --engine local to go on with this machine alone:");
    case "plan-unsound":
      return resume(
        'Start again with a --plan-file of your own, or resume with advice for the planner in --note "...":',
      );
    case "blocked":
      if (reason.note) return resume("Put your own answer in the note:", '--note "Use your judgement."');
      if (reason.task)
        return resume(
          'If the plan is wrong, correct it and start a new run. Otherwise answer with --note "...", and resume:',
        );
      return resume(
        `If the checks are wrong, replace them with \`${recontract(runId)}\`. Otherwise answer with --note "...", and resume:`,
      );
    case "contract-unsound":
      if (reason.task && reason.objections.length === 0)
        return {
          advice: `${taking} correct the checks of ${reason.task} in the plan, and start a new run.`,
        };
      if (reason.task)
        return resume(
          `Give ${reason.task} a verify command in the plan and start again, or resume with advice for the author in --note "...":`,
        );
      if (reason.objections.length === 0)
        return { advice: "Have a new contract written, which takes over the work:", command: recontract(runId) };
      if (result.predecessor)
        return {
          advice: "Have another contract written, or add a --verify-cmd that fails without the work:",
          command: recontract(runId),
        };
      return resume(
        'Start again with a --verify-cmd of your own, or resume with advice for the author in --note "...":',
      );
    case "harness-crash":
      return resume(
        "Make sure that the agent works on its own, or add --fallback with another, then resume:",
        ...patience(reason.failure),
      );
    case "outage":
      return resume("Once the provider is back, or with another agent in --fallback, resume:");
    case "reviewer-error":
      return resume("Resume to ask the reviewer again, which costs no worker turn:", ...patience(reason.review));
    case "unevaluable":
    case "setup-failed":
      if (reason.fault.code === "timeout")
        return resume("Allow it more time:", doubled("verify-timeout", settings.verifyTimeoutMs));
      if (reason.fault.code === "watch-mode")
        return { advice: `Give a command that runs the tests once, and ${startAnew}.` };
      if (reason.fault.code === "needs-secrets")
        return {
          advice: `To run those tests, ${startAnew} with ${reason.fault.names.map((name) => `--pass-env ${name}`).join(" ")}. Values are masked in all output.`,
        };
      if (reason.fault.code === "machine-changed")
        return resume(`If you made that change, ${startAnew}. Otherwise undo it, and resume:`);
      return resume(
        `If the command or a file of the project is wrong, mend it, then ${startAnew}. If a tool is missing, install it and resume:`,
      );
    case "only-green-in-place":
      return resume(`If the checks need your folder, ${startAnew} with --verify-in-place. Otherwise resume:`);
    case "auth":
      return resume("Once the agent is logged in, resume:");
    case "seal-rejected":
      return resume("Start again with other flags, or look at it once more:");
    case "interrupted":
      return resume("Go on from where it stopped:");
    case "internal-error":
      return resume("Once the cause is put right, resume:");
  }
}

function takingStep(
  { runId, changes }: RunResult,
  { branch, origin, commit, since }: NonNullable<RunResult["worktree"]>,
): NextStep {
  if (!commit) {
    return {
      advice: `The verified work is not on ${branch} yet. Commit it in the worktree yourself, or put the cause right and have it committed:`,
      command: `twokey run --resume ${runId}`,
    };
  }
  if (since === commit)
    return { advice: changes.length === 0 ? "Nothing had to change." : "Your folder has this change already." };
  const git = origin === process.cwd() ? "git" : `git -C ${shellWord(origin)}`;
  if (!since) return { advice: `The work is committed to ${branch}. To take it:`, command: `${git} merge ${branch}` };
  return {
    advice: `The work is committed to ${branch}. A merge would trip over your own edits, so to add it to them:`,
    command: `${git} diff-tree -p --binary ${since.slice(0, 10)} ${commit.slice(0, 10)} | ${git} apply`,
  };
}

function recontract(runId: string): string {
  return `twokey run --from-run ${runId} --recontract`;
}

/** Whatever the reason for the stop, a resume gets nowhere while another limit is used up too. */
export function raisedLimits({ plan, spend, elapsedMs, reason, ...result }: RunResult, settings: Settings): string[] {
  const unfinished = plan?.tasks.filter(({ status }) => status !== "DONE").map((task) => task.latestIterations);
  const iterations = unfinished ? Math.max(0, ...unfinished) : result.iterations;
  const { maxIterations, budgetTokens, budgetUsd, budgetTimeMs } = settings;
  const needsTurn = reason?.code !== "reviewer-error" && reason?.code !== "needs-approval";
  // A queue's budget can stop a run that has a little of its own left.
  const doubled = (of: "tokens" | "usd" | "time", used: number, limit?: number) =>
    limit && (used >= limit || (reason?.code === "budget" && reason.of === of)) ? 2 * Math.max(used, limit) : undefined;
  const tokens = doubled("tokens", spend.tokens, budgetTokens);
  const usd = doubled("usd", spend.usd ?? 0, budgetUsd);
  const ms = doubled("time", elapsedMs, budgetTimeMs);
  return [
    needsTurn && iterations >= maxIterations && `--max-iterations ${iterations + MORE_ITERATIONS}`,
    tokens && `--budget-tokens ${Math.ceil(tokens / 1000)}k`,
    usd && `--budget-usd ${Math.ceil(100 * usd) / 100}`,
    ms && `--budget-time ${formatDuration(Math.max(ms, 60_000))}`,
  ].filter((flag) => typeof flag === "string");
}
