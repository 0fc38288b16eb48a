import { apply, type EventOf, type ObjectId, type RunEvent, type Settings } from "@twokey/core";
import { isScripted, mainOf } from "@twokey/core/internal";
import { recogniseWrite } from "@twokey/runs/internal";
import { reportPaths } from "@twokey/wave/internal";
import { IgnoreRules } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import { revisions } from "../playbook/batch.ts";
import { approvalFor } from "../steps/approval.ts";
import { keepDeliveries } from "../steps/plan-folder.ts";
import { waiversFor } from "./waivers.ts";

/** Brings a reopened log up to date with the world, so that the run can be driven on. */
export async function recover(
  run: RunContext,
  {
    settings,
    note,
    waive,
    approve,
  }: { settings: Settings; note?: string; waive: Parameters<typeof waiversFor>[1]; approve?: boolean },
): Promise<void> {
  const waivers = waiversFor(run.state, waive);
  const approval = approve ? approvalFor(run.state) : undefined;
  run.worktree.overlook(reportPaths(run.state));
  await run.trees.withFolder(() => recogniseWrite(run));
  if (run.state.inFolder) await keepDeliveries(run);
  else await listIgnoredAgain(run);
  const revised = revisions(run);
  for (const event of await salvagedTurns(run)) run.record(event);
  const tree = await editedFolder(run);
  run.record({ type: "run.resumed", at: Date.now(), settings, note: note?.trim() || undefined, tree });
  for (const event of revised) run.record(event);
  if (approval) run.record(approval);
  for (const event of waivers) if (apply(run.state, event) !== run.state) run.record(event);
  for (const event of await treeChanges(run)) run.record(event);
}

/** The user may have added what the worker or the checks lacked, such as a `.env`. */
async function listIgnoredAgain(run: RunContext): Promise<void> {
  if (!mainOf(run.state)?.seal) return;
  const { ignoreRules } = await run.trees.withFolder(() => run.worktree.captureStart());
  run.ports.checkouts.ignored = (await run.worktree.store.getRecord(ignoreRules, IgnoreRules)).present;
}

/** Ends the turns that twokey died in, with what their workers had done in their checkouts by then. */
async function salvagedTurns(run: RunContext): Promise<RunEvent[]> {
  const { status, tasks, updatedAt: at } = run.state;
  const start = mainOf(run.state)?.seal?.start;
  const events: RunEvent[] = [];
  for (const task of start && status === "running" ? tasks : []) {
    // What a script had done is dropped. The snapshot tells its checkout that it no longer holds the tree it was given.
    if (start && isScripted(task) && task.phase === "working") await run.ports.checkouts.salvage(task, start);
    for (const { seat, usage } of task.openCalls.filter(({ role }) => role === "worker")) {
      const candidate = seat || undefined;
      const tree = start && (await run.ports.checkouts.salvage(task, start, candidate));
      if (tree)
        events.push({
          type: "turn.finished",
          at,
          task: task.id,
          candidate,
          usage,
          turn: { status: "cancelled" },
          tree,
        });
    }
  }
  return events;
}

/** For a run in the user's folder: that, if it has changed since the main task's last turn. After a kill in a turn, nobody knows by whom. */
async function editedFolder({ state, worktree }: RunContext): Promise<ObjectId | undefined> {
  const main = mainOf(state);
  const isKnown = main?.phase !== "working" && !main?.round && (state.merge?.phase ?? "accepting") === "accepting";
  if (!state.inFolder || !main?.seal || !isKnown || (state.ancestry && !main.attempt)) return undefined;
  const tree = await worktree.snapshot(main.seal.start);
  return tree === main.tree ? undefined : tree;
}

/** A tree that was waiting to be judged in the user's folder may have been edited since the run stopped. */
async function treeChanges({ state, worktree }: RunContext): Promise<EventOf<"tree.changed">[]> {
  const events: EventOf<"tree.changed">[] = [];
  for (const { id, phase, seal, attempt, child } of state.tasks) {
    const isJudged = state.inFolder && seal && !child && (phase === "verifying" || phase === "reviewing");
    const tree = isJudged ? await worktree.snapshot(seal.start) : undefined;
    if (tree && tree !== attempt?.tree) events.push({ type: "tree.changed", at: Date.now(), task: id, tree });
  }
  return events;
}
