import fs from "node:fs";
import path from "node:path";
import { Fence } from "@twokey/contract/internal";
import { firstNotGreen } from "@twokey/core/internal";
import { runLadder, takeBaseline, type VerifyContext } from "@twokey/verify";
import { objectionsToIdleTests, objectionsToResult, objectionsToStyle } from "@twokey/verify/internal";
import { type CleanRoom, Worktree } from "@twokey/workspace";
import type { RunContext } from "../context/context.ts";
import type { AgentPort, CheckPort, SealedTask } from "../context/ports.ts";
import { workerPrompt } from "../prompts/worker-prompt.ts";
import { callAgent } from "./call-agent.ts";
import { baselineOf, takeTried, withVerifyContext } from "./checks.ts";

export async function runDraft(
  run: RunContext,
  staged: SealedTask,
  signal: AbortSignal,
): ReturnType<CheckPort["tryDraft"]> {
  const { contract, drafting } = staged.task;
  const baseline = await baselineOf(run, staged, signal);
  const mustBeRed = run.state.ancestry !== undefined && !staged.task.child;
  const toResult = objectionsToResult(contract, drafting.seed, baseline, { mustBeRed });
  const toTests = toResult.length === 0 ? await objectionsToIdleTests(staged.bar, drafting.seed, baseline) : [];
  const toStyle =
    toResult.length === 0 && contract.files
      ? await withVerifyContext(run, staged, { step: "lint", signal }, (context) =>
          objectionsToStyle(context, baseline),
        )
      : [];
  const red = baseline.rungs.filter(({ status }) => status !== "pass");
  return { red, objections: [...toResult, ...toStyle, ...toTests] };
}

export function solveDraft(
  run: RunContext,
  staged: SealedTask,
  agent: number,
  signal: AbortSignal,
): ReturnType<AgentPort["solve"]> {
  return withVerifyContext(run, staged, { step: "reference", signal }, async (context, room) => {
    try {
      return await solveIn(run, staged, { ...context, room }, agent);
    } finally {
      // A shared room is not populated again for each task, and what an agent wrote there must not stay.
      if (staged.task.child) await room.furnish({ trustIgnored: true });
    }
  });
}

async function solveIn(
  run: RunContext,
  { task, start }: SealedTask,
  context: VerifyContext & { room: CleanRoom },
  agent: number,
): ReturnType<AgentPort["solve"]> {
  const { project } = run.state;
  const { bar, room, signal } = context;
  const { id } = task;
  // An agent is about to write in the room, so the baseline is taken again before the work.
  const tried = takeTried(bar);
  const baseline = (bar.contract.inPlace || task.child ? undefined : tried) ?? (await takeBaseline(context));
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
  const ladder = await runLadder(context, baseline, tree);
  // A right solution may well need an amendment.
  const red = ladder.proposals ? undefined : firstNotGreen(ladder);
  return {
    ...call,
    turn: { status: "completed" },
    objections: red ? [{ code: "unsolved", command: red.command }] : [],
  };
}
