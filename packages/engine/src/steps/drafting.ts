import { authorPrompt, Fence, readDraft } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import type { Objection } from "@twokey/core/internal";
import { storeHeldOut, takenPaths } from "@twokey/verify/internal";
import type { Performer } from "../context/performer.ts";
import { mayRunDraft } from "./new-commands.ts";

export const draft: Performer<"draft"> = async (run, { task: id, agent, notBefore }, signal) => {
  await run.ports.agents.waitUntil(notBefore, signal);
  const task = run.task(id);
  const { seed, session: earlier } = task.drafting;
  const staged = await run.staged({ ...task, contract: seed });
  const fence = new Fence();
  const prompt = authorPrompt(task.child ? { ...run.state, ancestry: undefined } : run.state, task, fence);
  const request = { role: "author", agent, prompt, session: earlier, signal } as const;
  const { usage, session, model, ...outcome } = await run.ports.agents.callReader(staged, staged.start.tree, request);

  const call = { type: "draft.written", task: id, agent, model, usage, session } as const;
  const refused = (objection: Objection) => ({
    ...call,
    draft: { status: "refused" as const, objections: [objection] },
  });
  if (outcome.status !== "completed") return { ...call, draft: outcome };
  try {
    const { contract, heldOut } = readDraft(fence.strip(outcome.reply), seed);
    await storeHeldOut(run.worktree.store, heldOut);
    const paths = takenPaths(run.state, { ...staged, task: { ...task, contract } });
    if (paths.length > 0) return refused({ code: "replaces-files", paths });
    return { ...call, draft: { status: "drafted", contract } };
  } catch (error) {
    if (error instanceof UsageError) return refused({ code: "invalid", detail: error.message });
    throw error;
  }
};

export const tryDraft: Performer<"try-draft"> = async (run, { task: id }, signal) => {
  const staged = await run.staged(run.task(id));
  const { drafting } = staged.task;
  const tried = { type: "draft.tried", task: id, tree: staged.start.tree } as const;
  const toText = await run.ports.checks.readDraft(staged.bar, drafting.seed);
  // What would fetch is not run.
  if (toText.length > 0 && drafting.isAuthors) return { ...tried, objections: toText };
  if (!(await mayRunDraft(run, staged.task, signal)))
    return { type: "run.stopped", task: id, reason: { code: "seal-rejected" } };
  const { red, objections } = await run.ports.checks.tryDraft(staged, signal);
  return { ...tried, red, objections: [...toText, ...objections] };
};

/** Has a throwaway solution written in the clean room, to show that the bar can be passed. */
export const solve: Performer<"solve"> = async (run, { task: id, agent, notBefore }, signal) => {
  await run.ports.agents.waitUntil(notBefore, signal);
  return run.ports.agents.solve(await run.staged(run.task(id)), agent, signal);
};
