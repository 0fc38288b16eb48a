import { compilePlan, planText, readPlanText } from "@twokey/contract";
import { Fence, plannerPrompt, readPlanReply, tasksOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { DEFAULT_CONCURRENCY, type PlanPreview, required } from "@twokey/core/internal";
import type { Response } from "@twokey/runs/internal";
import { previewPlan } from "@twokey/wave/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import type { PlanAnswer } from "../host.ts";
import { treeForTasks } from "./plan-folder.ts";
import { sealAnswerOf } from "./responses.ts";

export const writePlan: Performer<"plan"> = async (run, { task, agent, notBefore }, signal) => {
  await run.ports.agents.waitUntil(notBefore, signal);
  const { settings, notes, planning } = run.state;
  const { plan: previous, feedback, refusals, session: earlier } = required(planning);
  const sealed = await run.sealed(task);
  const { contract, tree } = sealed.task;
  const { mode, concurrency = DEFAULT_CONCURRENCY } = settings;
  const fence = new Fence();
  const prompt = plannerPrompt(
    {
      contract,
      mode: mode === "batch" ? mode : "delegated",
      concurrency,
      notes,
      feedback,
      previous,
      precedent: run.state.precedent,
      refusal: refusals.at(-1),
    },
    fence,
  );
  const request = { role: "planner", agent, prompt, session: earlier, signal } as const;
  const { usage, session, model, ...outcome } = await run.ports.agents.callReader(sealed, required(tree), request);

  const call = { type: "plan.written", task, agent, model, usage, session } as const;
  if (outcome.status !== "completed") return { ...call, draft: outcome };
  try {
    return { ...call, draft: { status: "drafted", plan: readPlanReply(fence.strip(outcome.reply)) } };
  } catch (error) {
    if (error instanceof UsageError) return { ...call, draft: { status: "refused", detail: error.message } };
    throw error;
  }
};

export const sealPlan: Performer<"seal-plan"> = async (run, { task }, signal) => {
  const { settings, planning, project } = run.state;
  const plan = required(planning?.plan);
  const preview = previewPlan(plan, settings, planning?.hasPlanner);
  run.report({ type: "plan", preview });
  const answer = settings.autonomous || (await askPerson(run, preview, signal));
  signal.throwIfAborted();
  if (!answer) return { type: "run.stopped", task, reason: { code: "seal-rejected" } };
  if (answer !== true && "feedback" in answer) return { type: "plan.returned", feedback: answer.feedback };
  if (answer !== true) return { type: "plan.edited", plan: compilePlan(answer.edited) };

  await run.roster.add(plan, run.host);
  await run.roster.check(project);
  const tasks = tasksOf(plan, run.task(task).contract);
  const by = settings.autonomous ? "autonomous" : "user";
  return { type: "plan.sealed", planHash: preview.planHash, by, tasks, tree: await treeForTasks(run, tasks) };
};

function askPerson(
  { host, control }: RunContext,
  preview: PlanPreview,
  signal: AbortSignal,
): Promise<PlanAnswer | undefined> {
  const { plan, hasPlanner: hasWriter } = preview;
  const text = plan.playbook || plan.wave ? undefined : planText(plan);
  const edit = text === undefined ? undefined : (edited: string) => readPlanText(edited, "plan.yml");
  const approve = host.approvePlan?.bind(host);
  const local = approve && ((either: AbortSignal) => approve(preview, either, async () => planText(plan)));
  const read = (response: Response) => sealAnswerOf(response, { hasWriter, edit });
  return control.ask<PlanAnswer>(async () => ({ kind: "plan", preview, text }), { local, read }, signal);
}
