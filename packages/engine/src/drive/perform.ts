import path from "node:path";
import type { Command, Turn } from "@twokey/core";
import { commandsOf, Fence, runLadder, tryInPlace } from "@twokey/verify";
import { callAgent, waitUntil } from "./call-agent.ts";
import type { RunContext } from "./context.ts";
import { draft, solve, tryDraft } from "./drafting.ts";
import { type Performer, required, type Untimed } from "./performer.ts";
import { review } from "./review.ts";
import { prepare, seal } from "./seal.ts";
import { workerPrompt } from "./worker-prompt.ts";
import { blockedReason, probesIn } from "./worker-reply.ts";

export function perform(run: RunContext, command: Command, signal: AbortSignal): Promise<Untimed> {
  switch (command.type) {
    case "draft":
      return draft(run, command, signal);
    case "try-draft":
      return tryDraft(run, command, signal);
    case "solve":
      return solve(run, command, signal);
    case "seal":
      return seal(run, command, signal);
    case "prepare":
      return prepare(run, command, signal);
    case "work":
      return work(run, command, signal);
    case "verify":
      return verify(run, command, signal);
    case "review":
      return review(run, command, signal);
    case "try-in-place":
      return trial(run, command, signal);
    case "finish":
      return finish(run, command, signal);
    case "stop":
      return Promise.resolve({ type: "run.stopped", task: command.task, reason: command.reason });
  }
}

const work: Performer<"work"> = async (run, { task: id, iteration, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const { task, start } = await run.sealed(id);
  const { project } = run.state;
  run.record({ type: "turn.started", at: Date.now(), task: id });
  const { usage, session, model, ...outcome } = await callAgent(run, run.roster.agent("worker", agent), {
    task: id,
    prompt: workerPrompt(run.state, task, new Fence()),
    cwd: path.join(project.root, project.folder),
    role: "worker",
    access: "write",
    session: task.session,
    env: { TWOKEY_ITERATION: String(iteration) },
    signal,
  });
  const reason = outcome.status === "completed" ? blockedReason(outcome.reply) : undefined;
  const turn: Turn = reason === undefined ? outcome : { status: "blocked", reason };
  const probes = outcome.status === "completed" ? probesIn(outcome.reply, commandsOf(task.contract)) : undefined;
  const call = { type: "turn.finished", task: id, agent, model, usage, session, probes } as const;
  try {
    return { ...call, turn, tree: await run.worktree.snapshot(start) };
  } catch (error) {
    // The turn cannot be judged, but it was paid for.
    run.record({ ...call, at: Date.now(), turn: { status: "cancelled" }, tree: task.tree ?? start.tree });
    throw error;
  }
};

const verify: Performer<"verify"> = async (run, { task, tree }, signal) => {
  const sealed = await run.sealed(task);
  const ladder = await runLadder(
    run.bench(sealed, "checks", signal),
    required(sealed.task.baseline),
    tree,
    sealed.task.probes,
  );
  return { type: "ladder.finished", task, tree, ladder };
};

const trial: Performer<"try-in-place"> = async (run, { task }, signal) => {
  const sealed = await run.sealed(task);
  const { baseline, attempt } = sealed.task;
  const bench = { ...run.bench(sealed, "in-place", signal), room: sealed.room };
  return { type: "trial.finished", task, divergence: await tryInPlace(bench, required(baseline), attempt?.ladder) };
};

const finish: Performer<"finish"> = async (run, { task, tree, recheck }) => {
  const now = await run.worktree.snapshot((await run.sealed(task)).start);
  if (now !== tree && recheck) return { type: "tree.changed", task, tree: now };
  return { type: "task.finished", task, tree, unjudged: await run.worktree.store.changes(tree, now) };
};
