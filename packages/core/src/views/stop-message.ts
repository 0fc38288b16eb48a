import type { RetryReason } from "../schema/retry-reason.ts";
import { CRITIQUE } from "../schema/stages.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { listOf } from "../text/words.ts";
import { describeProposal } from "./amendment-messages.ts";
import { describeDivergence, describeFailedCall, describeFinding, describeObjection } from "./messages.ts";
import { describeFault, describeRung } from "./rung-messages.ts";

const MOST_PROPOSALS = 5;

/** Why a run stopped, in a sentence or two. What to do about it depends on the caller, and is left to them. */
export function stopMessage(reason: StopReason, logPath: string): string {
  switch (reason.code) {
    case "max-iterations":
      return `The goal was not met within ${reason.limit} iteration${reason.limit === 1 ? "" : "s"}.`;
    case "no-diff":
      return `The worker changed nothing in iteration ${reason.iteration}.`;
    case "repeated-failure":
      return `\`${reason.command}\` failed in the same way ${reason.times} times in a row.`;
    case "oscillation":
      return `The worker keeps going round the same ${reason.period} versions of the tree.`;
    case "harness-crash":
      return `The ${reason.role ?? "worker"} failed ${reason.times} times in a row: ${describeFailedCall(reason.failure)}`;
    case "outage":
      return `The ${reason.role}'s provider was still down after ${reason.times} tries, over more than an hour: ${reason.detail}`;
    case "unevaluable":
      return `\`${reason.command}\` ${describeFault(reason.fault)}.`;
    case "reviewer-error":
      return `${reason.gate === CRITIQUE.name ? "The contract is drafted" : "The checks are green"}, but ${reason.times} calls to the reviewer gave no verdict: ${describeFailedCall(reason.review)}`;
    case "budget":
      return budgetMessage(reason);
    case "auth":
      return [`The ${reason.role} could not authenticate: ${reason.detail.replace(/\.$/, "")}.`, reason.remedy]
        .filter(Boolean)
        .join(" ");
    case "blocked":
      return `${reason.note ? "A note waits for your answer" : "The worker says that it is blocked"}: ${reason.quote}`;
    case "contract-unsound":
      if (reason.objections.length > 0)
        return `No contract fit to seal was found, so no work began. ${reason.objections.map(describeObjection).join(" ")}`;
      return `An independent reviewer found the contract unsound, and the work is kept: ${reason.findings.map(describeFinding).join("; ")}`;
    case "needs-approval":
      return approvalMessage(reason);
    case "setup-failed":
      return `The setup \`${reason.command}\` ${describeFault(reason.fault)}, before any work.`;
    case "only-green-in-place": {
      const result = reason.beforeWork ? "gets further" : "passes";
      return `\`${reason.divergence.command}\` ${result} in your folder, but not in the clean room: ${describeDivergence(reason.divergence)}.`;
    }
    case "plan-unsound":
      return `The planner wrote no plan fit to seal, so no work began: ${reason.detail}`;
    case "collision":
      return `You have edited ${listOf(reason.paths)} in ways that conflict with the run's work, so none of that was applied. Your folder is as you left it.`;
    case "red-merge":
      return `The work is green by itself, but together with the edits that you have made since, ${describeRung(reason.rung)}. Your folder is as you left it.`;
    case "other-branch":
      return `The work is verified, but it was for ${reason.sealed ?? "a detached HEAD"}, and you are on ${reason.now ?? "a detached HEAD"} now. Your folder is as you left it.`;
    case "script-failed":
      return `${describeRung(reason.rung)}.`;
    case "batch-rejected":
      return `The batch was rejected, and no child of it ran: ${reason.detail.replace(/\.$/, "")}.`;
    case "missing-input":
      return `It cannot start without its inputs: ${listOf(reason.paths)}.`;
    case "max-waves":
      return `It did not halt within ${reason.limit} wave${reason.limit === 1 ? "" : "s"}.`;
    case "gave-up":
      return `\`${reason.command}\` gave up in wave ${reason.wave}.`;
    case "cluster-failed":
      return `The run cannot use its cluster: ${reason.detail.replace(/\.$/, "")}.`;
    case "seal-rejected":
      return "It was not sealed, so no work began on it.";
    case "interrupted":
      return "The run was interrupted. The work that was under way is kept for a resume.";
    case "internal-error":
      return `twokey could not go on: ${reason.detail}`;
    case "log-damaged": {
      const kept = reason.checkouts?.length
        ? ` Copy what you want of the work from ${reason.checkouts.join(", ")}, before later runs use that folder.`
        : "";
      return `Line ${reason.line} of ${logPath} is damaged: ${reason.detail}.${kept}`;
    }
  }
}

export function approvalMessage({
  count,
  proposals,
  arbiterFailure,
}: Extract<StopReason, { code: "needs-approval" }>): string {
  const named = proposals.slice(0, MOST_PROPOSALS).map(describeProposal);
  const list = [...named, ...(count > named.length ? [`and ${count - named.length} more`] : [])].join("; ");
  const isOld = proposals.every(({ how }) => how === "set-aside");
  const lead = isOld
    ? "All that is still red was red before the work"
    : proposals.every(({ failed }) => !failed)
      ? "The work needs your approval"
      : "The checks pass only with changes to protected tests that need your approval";
  return `${lead}: ${list}.${arbiterFailure ? ` The arbiter gave no answer: ${describeFailedCall(arbiterFailure)}` : ""}`;
}

function budgetMessage({ of, limit, used }: Extract<StopReason, { code: "budget" }>): string {
  if (of === "time") return `The time budget of ${limit / 1000} s is used up.`;
  if (of === "usd") return `The budget of $${limit} is used up: $${used.toFixed(4)} spent.`;
  return `The budget of ${limit.toLocaleString("en")} tokens is used up: ${used.toLocaleString("en")} spent.`;
}

/** Why work is done again, as a sentence. `describeStop` gives the one for a task that failed. */
export function describeRetry(retry: RetryReason, describeStop: (reason: StopReason) => string): string {
  switch (retry.code) {
    case "conflict":
      return `Its change conflicts with other work in ${listOf(retry.paths)}.`;
    case "collision":
      return `Its change conflicts with the user's own edits in ${listOf(retry.paths)}.`;
    case "red-after-merge":
      return `It merged cleanly, but on the combined tree ${describeRung(retry.rung)}.`;
    case "failed":
      return describeStop(retry.reason);
  }
}
