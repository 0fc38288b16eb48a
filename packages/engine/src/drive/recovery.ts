import { type EventOf, isScripted, mainOf, type ObjectId, type RunEvent } from "@twokey/core";
import type { RunContext } from "./context.ts";

/** Ends the turns that twokey died in, with what their workers had done in their checkouts by then. */
export async function salvagedTurns(run: RunContext): Promise<RunEvent[]> {
  const { status, tasks, updatedAt: at } = run.state;
  const start = mainOf(run.state)?.seal?.start;
  const events: RunEvent[] = [];
  for (const task of start && status === "running" ? tasks : []) {
    // What a script had done is dropped. The snapshot tells its checkout that it no longer holds the tree it was given.
    if (start && isScripted(task) && task.phase === "working") await run.places.salvage(task, start);
    for (const { seat, usage } of task.openCalls.filter(({ role }) => role === "worker")) {
      const candidate = seat || undefined;
      const tree = start && (await run.places.salvage(task, start, candidate));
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

/** The user's folder, if it has changed since the main task's last turn. After a kill in a turn, nobody knows by whom. */
export async function editedFolder({ state, worktree }: RunContext): Promise<ObjectId | undefined> {
  const main = mainOf(state);
  const isKnown = main?.phase !== "working" && !main?.round && (state.merge?.phase ?? "accepting") === "accepting";
  if (!main?.seal || !isKnown || (state.ancestry && !main.attempt)) return undefined;
  const tree = await worktree.snapshot(main.seal.start);
  return tree === main.tree ? undefined : tree;
}

/** A tree that was waiting to be judged in the user's folder may have been edited since the run stopped. */
export async function treeChanges({ state, worktree }: RunContext): Promise<EventOf<"tree.changed">[]> {
  const events: EventOf<"tree.changed">[] = [];
  for (const { id, phase, seal, attempt, child } of state.tasks) {
    const isJudged = seal && !child && (phase === "verifying" || phase === "reviewing");
    const tree = isJudged ? await worktree.snapshot(seal.start) : undefined;
    if (tree && tree !== attempt?.tree) events.push({ type: "tree.changed", at: Date.now(), task: id, tree });
  }
  return events;
}
