import { Fence } from "@twokey/contract/internal";
import type { RunState, TaskState } from "@twokey/core";
import { unaskedOf } from "@twokey/core/internal";
import { arbiterPrompt, readAllowances } from "@twokey/verify";
import type { ArbiterBrief } from "@twokey/verify/internal";
import type { Performer } from "../context/performer.ts";

/** The arbiter starts afresh, in a copy of the start tree, and is given nothing that a worker has written. */
export const arbitrate: Performer<"arbitrate"> = async (run, { task: id, agent, notBefore }, signal) => {
  await run.ports.agents.waitUntil(notBefore, signal);
  const sealed = await run.sealed(id);
  const { task, start } = sealed;
  const proposals = unaskedOf(task);
  const contract = task.origin ? { checks: [] } : task.contract;
  const brief: ArbiterBrief = {
    goals: goalsOf(run.state, task),
    contract,
    folder: run.state.project.folder,
    proposals,
  };
  const fence = new Fence();
  const request = { role: "arbiter", agent, prompt: arbiterPrompt(brief, fence), signal } as const;
  const {
    usage,
    model,
    session: _session,
    ...outcome
  } = await run.ports.agents.callReader(sealed, start.tree, request);

  const call = { type: "arbiter.answered", task: id, agent, model, usage } as const;
  if (outcome.status !== "completed") return { ...call, ruling: outcome };
  const allowed = readAllowances(fence.strip(outcome.reply), brief);
  return { ...call, ruling: { status: "answered", asked: proposals.map((proposal) => proposal.id), allowed } };
};

/** Acceptance answers for every task of its plan. A spawned task's goal holds words of the agent that spawned it. */
function goalsOf({ goal, tasks }: RunState, task: TaskState): string[] {
  const own = task.child ? [task] : [task, ...tasks];
  return [...new Set([...own.filter(({ origin }) => !origin).map(({ contract }) => contract.goal), goal])];
}
