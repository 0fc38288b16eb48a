import { type Allowance, approvalsOf, type Proposal } from "../schema/amendment.ts";
import type { EventOf } from "../schema/events.ts";
import type { LadderResult } from "../schema/evidence.ts";
import { asksForGreenSuite } from "../schema/goal.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { chooseAgent } from "../state/agent-health.ts";
import type { Decision } from "../state/commands.ts";
import { isScripted } from "../state/script.ts";
import { openProposals, settle } from "../state/settle.ts";
import type { RunState, TaskState } from "../state/state.ts";
import { brokenAgent } from "../state/stuck.ts";

// A proposal goes to the arbiter, then back to the worker, and then to a person.

const MOST_NAMED = 50;

/** The proposals of the task's latest ladder, or of its candidates', that the arbiter could allow and has not seen. */
export function unaskedOf({ attempt, round, amending }: TaskState): Proposal[] {
  const ladders = round ? round.candidates.map(({ ladder }) => ladder) : [attempt?.ladder];
  const seen = new Set(amending.asked);
  return ladders.flatMap(openProposals).filter(({ id, personOnly }) => !personOnly && seen.size < seen.add(id).size);
}

/** Undefined when there is nothing to ask, or no arbiter left to ask it of. */
export function askArbiter(run: RunState, task: TaskState): Decision | undefined {
  if (unaskedOf(task).length === 0) return undefined;
  const broken = brokenAgent(run, "arbiter", task.amending.failures);
  if (broken) return broken.code === "auth" ? { type: "stop", reason: broken } : undefined;
  return { type: "arbitrate", ...chooseAgent(run, "arbiter") };
}

/** Tests that an edit seemed to explain were not run again. If the edit gets no leave, chance is ruled out first. */
export function owesRerun(task: TaskState): boolean {
  const ladder = task.attempt?.ladder;
  return ladder?.mayBeFlaky === true && openProposals(ladder).length > 0 && unaskedOf(task).length === 0;
}

/** Whether another turn would be wasted on the open proposals, so that a person must decide on them. */
export function needsPerson(task: TaskState): boolean {
  const open = openProposals(task.attempt?.ladder);
  if (open.length === 0) return false;
  if (isScripted(task) || unaskedOf(task).length > 0) return true;
  if (open.every(({ how }) => how === "set-aside"))
    return !task.amending.hasDeclined && !asksForGreenSuite(task.contract.goal);
  const [last, before] = task.streak.attempts.toReversed();
  const earlier = new Set(openProposals(before?.ladder).map(({ id }) => id));
  return last !== undefined && (last.idle || open.every(({ id }) => earlier.has(id)));
}

export function approvalReason(task: TaskState): StopReason {
  const open = openProposals(task.attempt?.ladder);
  const arbiterFailure = unaskedOf(task).length > 0 ? task.amending.failures.at(-1) : undefined;
  return { code: "needs-approval", count: open.length, proposals: open.slice(0, MOST_NAMED), arbiterFailure };
}

export function afterArbiter(task: TaskState, { ruling }: EventOf<"arbiter.answered">): TaskState | undefined {
  const { amending } = task;
  const unasked = new Set(unaskedOf(task).map(({ id }) => id));
  if (unasked.size === 0) return undefined;
  if (ruling.status === "limited") return task;
  if (ruling.status !== "answered")
    return { ...task, amending: { ...amending, failures: [...amending.failures, ruling] } };
  const asked = new Set(ruling.asked.filter((id) => unasked.has(id)));
  if (asked.size === 0) return undefined;
  return withLeave(
    { ...task, amending: { ...amending, asked: [...amending.asked, ...asked], failures: [] } },
    ruling.allowed.filter(({ id }) => asked.has(id)),
  );
}

/** An approval is of all that is open on the tree that the person was shown. */
export function afterApproval(task: TaskState, { tree }: EventOf<"amendments.approved">): TaskState | undefined {
  const open = openProposals(task.attempt?.ladder);
  return open.length > 0 && task.attempt?.tree === tree ? withLeave(task, approvalsOf(open)) : undefined;
}

/** What was allowed for work that has landed holds for every task that builds on that work. */
export function withLandedLeave(task: TaskState, tasks: readonly TaskState[]): TaskState {
  const landed = tasks.filter(({ phase, amending }) => phase === "done" && amending.allowances.length > 0);
  if (landed.length === 0) return task;
  const all = [task, ...landed].flatMap(({ amending }) => amending.allowances);
  const allowances = [...new Map(all.map((allowance) => [JSON.stringify(allowance), allowance])).values()];
  return { ...task, amending: { ...task.amending, allowances } };
}

function withLeave(task: TaskState, given: readonly Allowance[]): TaskState {
  const { attempt, round, amending } = task;
  const allowances = [...amending.allowances, ...given];
  const settled = <Holder extends { ladder?: LadderResult }>(holder: Holder): Holder =>
    holder.ladder ? { ...holder, ladder: settle(holder.ladder, allowances) } : holder;
  return {
    ...task,
    amending: { ...amending, allowances },
    ...(round
      ? { round: { ...round, candidates: round.candidates.map(settled) } }
      : { attempt: attempt && settled(attempt) }),
  };
}
