import fs from "node:fs";
import path from "node:path";
import { firstNotGreen, seenBy, type TaskState, type Turn } from "@twokey/core";
import { commandsOf, Fence } from "@twokey/verify";
import { planBrief } from "../plan/worker-brief.ts";
import { callAgent, waitUntil } from "./call-agent.ts";
import type { Performer } from "./performer.ts";
import { workerPrompt } from "./worker-prompt.ts";
import { blockedReason, probesIn } from "./worker-reply.ts";

export const work: Performer<"work"> = async (run, { task: id, iteration, candidate, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const { task, start } = await run.sealed(id);
  const place = await run.places.forWorker(task, start, candidate, signal);
  const cwd = path.join(place.root, run.state.project.folder);
  fs.mkdirSync(cwd, { recursive: true });
  const fence = new Fence();
  const prompt = workerPrompt(run.state, task, fence, await planBrief(run, task, fence));
  signal.throwIfAborted();

  run.record({ type: "turn.started", at: Date.now(), task: id, candidate });
  const worker = run.roster.agent("worker", agent, seenBy(run.state, task).settings);
  const { usage, session, model, ...outcome } = await callAgent(run, worker, {
    task: id,
    seat: candidate,
    prompt,
    cwd,
    role: "worker",
    access: "write",
    session: candidate ? undefined : task.session,
    env: {
      ...place.env,
      TWOKEY_ITERATION: String(iteration),
      ...(candidate && { TWOKEY_CANDIDATE: String(candidate) }),
    },
    signal,
  });
  const reason = outcome.status === "completed" ? blockedReason(outcome.reply) : undefined;
  const turn: Turn = reason === undefined ? outcome : { status: "blocked", reason };
  const probes = outcome.status === "completed" ? probesIn(outcome.reply, commandsOf(task.contract)) : undefined;
  const call = { type: "turn.finished", task: id, candidate, agent, model, usage, session, probes } as const;
  const before = task.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task.tree ?? start.tree;
  const cancelled = { ...call, turn: { status: "cancelled" }, tree: before } as const;
  if (hasGreenCandidate(run.task(id))) return cancelled;
  try {
    return { ...call, turn, tree: await place.snapshot() };
  } catch (error) {
    // The turn cannot be judged, but it was paid for.
    run.record({ ...cancelled, at: Date.now() });
    throw error;
  }
};

function hasGreenCandidate({ round }: TaskState): boolean {
  return round?.candidates.some(({ ladder }) => ladder && !firstNotGreen(ladder)) ?? false;
}
