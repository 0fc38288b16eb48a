import { type AgentSpec, type Contract, type Settings, subjectOf } from "@twokey/core";
import type { RunResult } from "@twokey/engine";
import { everyAgent } from "../agents/choose.ts";
import { optionsFor } from "../agents/layers.ts";
import { formatDuration, shellWord } from "./text.ts";

export interface NextStep {
  advice: string;
  /** Works when pasted. Absent when there is nothing to run. */
  command?: string;
}

const MORE_ITERATIONS = 5;
const LONGEST_PASTED_GOAL = 2000;

export function nextStep(result: RunResult): NextStep {
  const { status, reason, runId, settings, contract } = result;
  const place = result.worktree ? `the worktree ${result.worktree.name}` : "your folder";
  if (status === "DONE" && result.isUndone)
    return { advice: "The change has been undone. To put it back:", command: `twokey runs undo ${runId} --redo` };
  if (status === "DONE") {
    const { delivery } = result;
    if (delivery?.error)
      return {
        advice: "The work is verified and kept. Put that right, and then:",
        command: `twokey --resume ${runId}`,
      };
    if (delivery?.pullRequest) return { advice: "The pull request is ready for review." };
    if (delivery?.commit && !result.worktree)
      return { advice: "The change is committed. To read it:", command: `git show ${delivery.commit.slice(0, 10)}` };
    if (result.worktree) return takingStep(result, result.worktree);
    if (!result.snapshots || result.changes.length === 0) return { advice: "Nothing had to change." };
    // A worker in a checkout installs there, and not in the user's folder.
    const setup = result.plan || result.winner ? result.checks.find(({ kind }) => kind === "setup") : undefined;
    return {
      advice: `The change is in your folder, ready to commit.${setup ? ` Run \`${setup.command}\` for its dependencies.` : ""} To read it:`,
      command: `twokey runs diff ${runId}`,
    };
  }
  if (!reason) return { advice: "It is still running. Look again with:", command: `twokey runs show ${runId}` };
  if (reason.code === "log-damaged" || !settings || !contract) {
    return {
      advice: `A damaged run cannot be resumed. The work so far is in ${place}, where \`twokey verify "<goal>" --review\` judges it.`,
    };
  }

  const resume = (advice: string, ...flags: string[]): NextStep => ({
    advice,
    command: ["twokey run --resume", runId, ...flags, ...raisedLimits(result, settings)].join(" "),
  });
  // A new run takes what is in the folder for the user's own, and shows it to no reviewer.
  const isInFolder = result.changes.length > 0 && !result.isUndone && result.plan?.isApplied !== false;
  const startAnew = isInFolder
    ? `take its work out with \`twokey runs undo ${runId}\` and start a new run`
    : "start a new run";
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
      return resume(
        `What its waves did is in ${place}. Start a new run there for more, or finish the work yourself and have it judged again:`,
      );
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
          advice: `What has landed is in ${place}. Correct the checks of ${reason.task} in the plan, and start a new run there.`,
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
    case "reviewer-error":
      return resume("Resume to ask the reviewer again, which costs no worker turn:", ...patience(reason.review));
    case "unevaluable":
    case "setup-failed":
      if (reason.fault.code === "timeout")
        return resume("Allow it more time:", doubled("verify-timeout", settings.verifyTimeoutMs));
      if (reason.fault.code === "machine-changed")
        return resume(`If you made that change, ${startAnew}. Otherwise undo it, and resume:`);
      return resume(
        `If the command or a file of the project is wrong, mend it, then ${startAnew}. If a tool is missing, install it and resume:`,
      );
    case "only-green-in-place":
      if (reason.beforeWork) return inPlaceStep(result, { contract, settings });
      return resume(
        reason.divergence.protectedEdits.length > 0
          ? `If those edits are right, ${startAnew} that leaves those files unprotected. Otherwise resume, and the worker is told:`
          : `If the checks need your folder, ${startAnew} with --verify-in-place. Otherwise resume, and the worker is told:`,
      );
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

function inPlaceStep(
  { folder: worked, worktree }: RunResult,
  { contract, settings }: { contract: Contract; settings: Settings },
): NextStep {
  const advice = "Start a new run with a --setup-cmd or --build-cmd that makes what is missing, or verify in place:";
  const { goal, checks, files, holdout, rubric, criteria, waive, review, quorum, adversarial, gates } = contract;
  const isForked = (settings.mode ?? "single") !== "single" || (settings.candidates ?? 1) > 1;
  const hasMore = [
    files,
    holdout,
    rubric,
    criteria,
    waive,
    review,
    quorum,
    adversarial,
    contract.requireEvidence,
    gates[1],
    gates[0]?.rubric,
  ].some(Boolean);
  const fitsFlags = !hasMore && checks.every(({ kind }) => kind === "command") && goal.length <= LONGEST_PASTED_GOAL;
  if (isForked) return { advice: "Start a new run with a --setup-cmd or --build-cmd that makes what is missing." };
  if (!fitsFlags) return { advice: `${advice} add --verify-in-place.` };
  const flags = {
    goal: [contract.goal],
    "verify-cmd": checks.map(subjectOf),
    "setup-cmd": [contract.setup],
    "build-cmd": [contract.build],
    protect: contract.protect,
    unprotect: contract.unprotect,
    "pass-env": contract.env,
    "known-failure": contract.knownFailures ?? [],
    repeat: [contract.repeat?.toString()],
    ...agentFlags(settings),
    worktree: [worktree?.name],
    "max-iterations": [String(settings.maxIterations)],
    "budget-tokens": [settings.budgetTokens?.toString()],
    "budget-usd": [settings.budgetUsd?.toString()],
    "budget-time": [settings.budgetTimeMs === undefined ? undefined : formatDuration(settings.budgetTimeMs)],
  };
  const words = Object.entries(flags).flatMap(([flag, values]) =>
    values.flatMap((value) => (value === undefined ? [] : [`--${flag} ${shellWord(value)}`])),
  );
  const folder = worktree ? worked?.replace(worktree.path, () => worktree.origin) : worked;
  const enter = folder && folder !== process.cwd() ? `cd ${shellWord(folder)} && ` : "";
  return {
    advice,
    command: `${enter}twokey run ${words.join(" ")}${settings.autonomous ? " -d" : ""} --verify-in-place`,
  };
}

/** Whatever the reason for the stop, a resume gets nowhere while another limit is used up too. */
function raisedLimits({ plan, spend, elapsedMs, reason, ...result }: RunResult, settings: Settings): string[] {
  const unfinished = plan?.tasks.filter(({ status }) => status !== "DONE").map((task) => task.latestIterations);
  const iterations = unfinished ? Math.max(0, ...unfinished) : result.iterations;
  const { maxIterations, budgetTokens, budgetUsd, budgetTimeMs } = settings;
  const needsTurn = reason?.code !== "reviewer-error" && reason?.code !== "needs-approval";
  const usd = spend.usd ?? 0;
  return [
    needsTurn && iterations >= maxIterations && `--max-iterations ${iterations + MORE_ITERATIONS}`,
    budgetTokens && spend.tokens >= budgetTokens && `--budget-tokens ${Math.ceil((2 * spend.tokens) / 1000)}k`,
    budgetUsd && usd >= budgetUsd && `--budget-usd ${Math.ceil(200 * usd) / 100}`,
    budgetTimeMs && elapsedMs >= budgetTimeMs && `--budget-time ${formatDuration(Math.max(2 * elapsedMs, 60_000))}`,
  ].filter((flag) => typeof flag === "string");
}

function agentFlags(settings: Settings): Record<string, (string | undefined)[]> {
  const { fallback = [], role = {}, ...options } = optionsFor(settings);
  const typed = ({ harness = "", model }: Partial<AgentSpec>) => (model ? `${harness}:${model}` : harness);
  const plugins = everyAgent(settings).flatMap(({ harness, plugin }) => (plugin ? `${harness}=${plugin.entry}` : []));
  return {
    ...Object.fromEntries(Object.entries(options).map(([name, value]) => [name, [value ?? []].flat().map(String)])),
    fallback: fallback.map(typed),
    role: Object.entries(role).map(([name, agent]) => `${name}=${typed(agent)}`),
    plugin: [...new Set(plugins)],
  };
}
