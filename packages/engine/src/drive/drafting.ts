import fs from "node:fs";
import path from "node:path";
import { firstNotGreen, type Objection, UsageError } from "@twokey/core";
import {
  type Bench,
  Fence,
  objectionsToIdleTests,
  objectionsToResult,
  objectionsToStyle,
  objectionsToText,
  runLadder,
  takeBaseline,
} from "@twokey/verify";
import { type CleanRoom, Worktree } from "@twokey/workspace";
import { authorPrompt } from "../contract/author-prompt.ts";
import { readDraft } from "../contract/author-reply.ts";
import { mayRunDraft } from "../contract/new-commands.ts";
import { storeHeldOut, takenPaths } from "../contract/own-files.ts";
import { callAgent, callReader, waitUntil } from "./call-agent.ts";
import { atBench, baselineOf } from "./checks.ts";
import type { RunContext, SealedTask } from "./context.ts";
import type { Performer, Untimed } from "./performer.ts";
import { workerPrompt } from "./worker-prompt.ts";

export const draft: Performer<"draft"> = async (run, { task: id, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const task = run.task(id);
  const { seed, session: earlier } = task.drafting;
  const staged = await run.staged({ ...task, contract: seed });
  const fence = new Fence();
  const prompt = authorPrompt(task.child ? { ...run.state, ancestry: undefined } : run.state, task, fence);
  const request = { role: "author", agent, prompt, session: earlier, signal } as const;
  const { usage, session, model, ...outcome } = await callReader(run, staged, staged.start.tree, request);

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
  const { contract, drafting } = staged.task;
  const tried = { type: "draft.tried", task: id, tree: staged.start.tree } as const;
  const toText = await objectionsToText(staged.bar, drafting.seed);
  // What would fetch is not run.
  if (toText.length > 0 && drafting.isAuthors) return { ...tried, objections: toText };
  if (!(await mayRunDraft(run, staged.task, signal)))
    return { type: "run.stopped", task: id, reason: { code: "seal-rejected" } };
  const baseline = await baselineOf(run, staged, signal);
  const mustBeRed = run.state.ancestry !== undefined && !staged.task.child;
  const toResult = objectionsToResult(contract, drafting.seed, baseline, { mustBeRed });
  const toTests = toResult.length === 0 ? await objectionsToIdleTests(staged.bar, drafting.seed, baseline) : [];
  const toStyle =
    toResult.length === 0 && contract.files
      ? await atBench(run, staged, { step: "lint", signal }, (bench) => objectionsToStyle(bench, baseline))
      : [];
  const red = baseline.rungs.filter(({ status }) => status !== "pass");
  return { ...tried, red, objections: [...toText, ...toResult, ...toStyle, ...toTests] };
};

/** Has a throwaway solution written in the clean room, to show that the bar can be passed. */
export const solve: Performer<"solve"> = async (run, { task: id, agent, notBefore }, signal) => {
  await waitUntil(notBefore, signal);
  const staged = await run.staged(run.task(id));
  return atBench(run, staged, { step: "reference", signal }, async (bench, room) => {
    try {
      return await solveIn(run, staged, { ...bench, room }, agent);
    } finally {
      // A shared room is not furnished again for each task, and what an agent wrote there must not stay.
      if (staged.task.child) await room.furnish({ trustIgnored: true });
    }
  });
};

async function solveIn(
  run: RunContext,
  { task, start }: SealedTask,
  bench: Bench & { room: CleanRoom },
  agent: number,
): Promise<Untimed> {
  const { project } = run.state;
  const { bar, room, signal } = bench;
  const { id } = task;
  // An agent is about to write in the room, so the baseline is taken again before the work.
  const tried = bar.contract.inPlace || task.child ? undefined : run.tried.get(bar);
  run.tried.delete(bar);
  const baseline = tried ?? (await takeBaseline(bench));
  await room.hold(start.tree, []);
  const cwd = path.join(room.root, project.folder);
  fs.mkdirSync(cwd, { recursive: true });
  const prompt = workerPrompt(
    { notes: [], settings: { ...run.state.settings, maxIterations: 1 } },
    { ...task, baseline },
    new Fence(),
  );
  const request = { task: id, prompt, cwd, role: "reference", access: "write", signal } as const;
  const {
    usage,
    model,
    session: _session,
    ...turn
  } = await room.visit(() => callAgent(run, run.roster.agent("reference", agent), request));

  const call = { type: "draft.solved", task: id, agent, model, usage } as const;
  if (turn.status !== "completed") return { ...call, turn };
  // The call is paid for, whatever becomes of its solution.
  if (usage) run.record({ type: "call.metered", at: Date.now(), task: id, role: "reference", usage });
  const tree = await new Worktree({ ...project, root: room.root }, run.worktree.store).snapshot(start);
  const ladder = await runLadder(bench, baseline, tree);
  // A right solution may well need an amendment.
  const red = ladder.proposals ? undefined : firstNotGreen(ladder);
  return {
    ...call,
    turn: { status: "completed" },
    objections: red ? [{ code: "unsolved", command: red.command }] : [],
  };
}
