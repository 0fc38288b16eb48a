import { firstNotGreen, seenBy, type TaskState, type Turn } from "@twokey/core";
import { commandsOf, Fence } from "@twokey/verify";
import { mailBrief } from "../coordination/brief.ts";
import { openOutbox } from "../coordination/outbox.ts";
import { planBrief } from "../plan/worker-brief.ts";
import { missingInputs, openBody } from "../playbook/body.ts";
import { jobBrief } from "../playbook/brief.ts";
import { callAgent, waitUntil } from "./call-agent.ts";
import type { Performer } from "./performer.ts";
import { workerPrompt } from "./worker-prompt.ts";
import { blockedReason, probesIn, summaryIn } from "./worker-reply.ts";
import { workplace } from "./workplace.ts";

export const work: Performer<"work"> = async (run, { task: id, iteration, candidate, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const sealed = await run.sealed(id);
  const { task, start } = sealed;
  const place = await workplace(run, sealed, { candidate, signal });
  const lack = candidate ? undefined : missingInputs(run, task, place);
  if (lack) return { type: "task.failed", task: id, reason: lack };
  const body = task.contract.job && openBody(run, task, place);
  const fence = new Fence();
  const brief = [...(await planBrief(run, task, fence)), ...jobBrief(run, task, fence)];
  const found = place.root === run.state.project.root ? await place.snapshot() : undefined;
  const outbox = openOutbox(run, task, candidate);
  // Nothing is awaited from here until the turn is logged, which marks the notes in this prompt as shown.
  const prompt = workerPrompt(run.state, task, fence, [...brief, ...mailBrief(run.state, task, outbox.file, fence)]);
  signal.throwIfAborted();

  run.record({ type: "turn.started", at: Date.now(), task: id, candidate, tree: found });
  const worker = run.roster.agent("worker", agent, seenBy(run.state, task).settings);
  const call = () =>
    callAgent(run, worker, {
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
      writable: [run.taskFolder(id)],
      signal,
    });
  // A candidate must be free to end the moment that another wins.
  const { usage, session, model, ...outcome } = await (candidate ? call() : run.wideFloor.beside(call));
  const reason = outcome.status === "completed" ? blockedReason(outcome.reply) : undefined;
  const turn: Turn = reason === undefined ? outcome : { status: "blocked", reason };
  const probes = outcome.status === "completed" ? probesIn(outcome.reply, commandsOf(task.contract)) : undefined;
  const ended = { type: "turn.finished", task: id, candidate, agent, model, usage, session, probes } as const;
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
      mail: outbox.read(),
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
