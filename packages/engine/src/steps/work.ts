import { Fence } from "@twokey/contract/internal";
import type { TaskState } from "@twokey/core";
import { firstNotGreen, seenBy, type Turn } from "@twokey/core/internal";
import { commandsOf } from "@twokey/verify/internal";
import { mailBrief } from "@twokey/wave/internal";
import { taskFolder } from "@twokey/workspace/internal";
import type { Performer } from "../context/performer.ts";
import { missingInputs, openBody } from "../playbook/body.ts";
import { withHandoff } from "../playbook/handoff.ts";
import { jobBrief } from "../prompts/job-brief.ts";
import { planBrief } from "../prompts/plan-brief.ts";
import { workerPrompt } from "../prompts/worker-prompt.ts";
import { blockedReason, probesIn, summaryIn } from "../prompts/worker-reply.ts";

export const work: Performer<"work"> = async (run, { task: id, iteration, candidate, agent, notBefore }, signal) => {
  await run.ports.agents.waitUntil(notBefore, signal);
  const sealed = await run.sealed(id);
  const { task, start } = sealed;
  const place = await run.ports.workplace(sealed, { candidate, signal });
  const lack = candidate ? undefined : missingInputs(run, task, place);
  if (lack) return { type: "task.failed", task: id, reason: lack };
  const body = task.contract.job && openBody(run, task, place);
  const fence = new Fence();
  const brief = [...(await planBrief(run, task, fence)), ...jobBrief(run, task, fence)];
  const found = place.root === run.state.project.root ? await place.snapshot() : undefined;
  const outbox = run.ports.agents.outbox(task, candidate);
  // Nothing is awaited from here until the turn is logged, which marks the notes in this prompt as shown.
  const prompt = workerPrompt(run.state, task, fence, [...brief, ...mailBrief(run.state, task, outbox.file, fence)]);
  signal.throwIfAborted();

  run.record({ type: "turn.started", at: Date.now(), task: id, candidate, tree: found });
  const worker = run.roster.agent("worker", agent, seenBy(run.state, task).settings);
  const call = () =>
    run.ports.agents.call(worker, {
      task: id,
      seat: candidate,
      prompt,
      cwd: place.cwd,
      role: "worker",
      access: "write",
      session: candidate ? undefined : task.session,
      env: {
        ...place.env,
        ...body?.env,
        TWOKEY_OUTBOX: outbox.file,
        TWOKEY_ITERATION: String(iteration),
        ...(candidate && { TWOKEY_CANDIDATE: String(candidate) }),
      },
      writable: [taskFolder(run.location, id)],
      signal,
    });
  // A candidate must be free to end the moment that another wins.
  const { usage, session, model, denials, ...outcome } = await (candidate ? call() : run.schedulers.turns.beside(call));
  const reason = outcome.status === "completed" ? blockedReason(outcome.reply) : undefined;
  const turn: Turn = reason === undefined ? outcome : { status: "blocked", reason };
  const probes = outcome.status === "completed" ? probesIn(outcome.reply, commandsOf(task.contract)) : undefined;
  const ended = { type: "turn.finished", task: id, candidate, agent, model, usage, session, probes, denials } as const;
  const before = task.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task.tree ?? start.tree;
  const cancelled = { ...ended, turn: { status: "cancelled" }, tree: before } as const;
  if (hasGreenCandidate(run.task(id))) return cancelled;
  try {
    const summary =
      outcome.status === "completed" && outcome.reply ? summaryIn(outcome.reply, run.secrets.redact) : undefined;
    return {
      ...ended,
      turn,
      summary,
      mail: withHandoff(run, task, place.cwd, outbox.read()),
      ...(body ? await body.close() : { tree: await place.snapshot() }),
    };
  } catch (error) {
    // The turn cannot be judged, but it was paid for.
    run.record({ ...cancelled, at: Date.now() });
    throw error;
  }
};

function hasGreenCandidate({ round }: TaskState): boolean {
  return round?.candidates.some(({ ladder }) => ladder && !firstNotGreen(ladder)) ?? false;
}
