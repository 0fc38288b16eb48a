import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { hashContract } from "@twokey/contract";
import { type Command, caveatsOf, type RunEvent, type Turn } from "@twokey/core";
import { askApprover, type Bar, Fence, previewBar, runLadder, takeBaseline, tryInPlace } from "@twokey/verify";
import type { SealPreview } from "../host.ts";
import { callAgent, waitUntil } from "./call-agent.ts";
import type { RunContext } from "./context.ts";
import { blockedReason, workerPrompt } from "./worker-prompt.ts";

type Untimed<Event> = Event extends RunEvent ? Omit<Event, "at"> : never;
type Performer<Type extends Command["type"]> = (
  run: RunContext,
  command: Extract<Command, { type: Type }>,
  signal: AbortSignal,
) => Promise<Untimed<RunEvent>>;

/** Carries out one command and returns what happened. There is no policy here: that is the reducer's. */
export function perform(run: RunContext, command: Command, signal: AbortSignal): Promise<Untimed<RunEvent>> {
  switch (command.type) {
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

export async function previewSeal(bar: Bar): Promise<SealPreview> {
  return { ...(await previewBar(bar)), contract: bar.contract, contractHash: hashContract(bar.contract) };
}

const seal: Performer<"seal"> = async (run, { task }, signal) => {
  const { autonomous } = run.state.settings;
  // The user may edit files while the prompt waits. Those edits are theirs, so the snapshot is taken again after
  // it, and if they changed what is protected, so is the question.
  for (let approved: SealPreview | undefined; ; ) {
    const start = await run.worktree.captureStart();
    const preview = await previewSeal(await run.bar(run.task(task), start));
    const isApproved = isDeepStrictEqual(preview, approved);
    if (!isApproved) run.report({ type: "seal", preview });
    if (isApproved || autonomous) {
      return {
        type: "contract.sealed",
        task,
        contractHash: preview.contractHash,
        by: autonomous ? "autonomous" : "user",
        start,
      };
    }
    const answer = await run.host.approve?.(preview, signal);
    signal.throwIfAborted();
    if (!answer) return { type: "run.stopped", task, reason: { code: "seal-rejected" } };
    approved = preview;
  }
};

const prepare: Performer<"prepare"> = async (run, { task }, signal) => {
  const baseline = await takeBaseline(run.bench(await run.sealed(task), "baseline", signal));
  return { type: "task.prepared", task, baseline };
};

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
  const call = { type: "turn.finished", task: id, agent, model, usage, session } as const;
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
  const ladder = await runLadder(run.bench(sealed, "checks", signal), required(sealed.task.baseline), tree);
  return { type: "ladder.finished", task, tree, ladder };
};

const review: Performer<"review"> = async (run, { task: id, tree, gate, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const { task, bar, room } = await run.sealed(id);
  const reviewer = run.roster.agent("approver", agent);
  const env = { TWOKEY_ITERATION: String(task.iterations), TWOKEY_GATE: gate };
  const result = await askApprover({
    bar,
    room,
    tree,
    ladder: required(task.attempt?.ladder),
    caveats: caveatsOf(task),
    notes: run.state.notes,
    command: reviewer.spec.command,
    agentConfig: reviewer.harness.agentConfig,
    ask: (request) => callAgent(run, reviewer, { ...request, task: id, env, signal }),
  });
  return { type: "review.finished", task: id, tree, gate, agent, ...result };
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

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("the reducer asked for a step before the one that it needs");
  return value;
}
