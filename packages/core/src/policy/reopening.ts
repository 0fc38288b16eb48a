import { type Finding, isGrave } from "../schema/evidence.ts";
import { MAIN_TASK } from "../schema/ids.ts";
import { vetoOf } from "../state/keys.ts";
import { type Merge, NO_STREAK, type RunState, type TaskState } from "../state/state.ts";
import { posted, tasksWithWork } from "./board.ts";

// Acceptance mends only what no task owns. Anything else goes back, as a request, to a task that has landed.

/** Whether acceptance has a finding or a note for one of the plan's tasks. */
export function hasWorkForOwners({ merge, board, tasks }: RunState, acceptance: TaskState): boolean {
  if (merge?.phase !== "accepting") return false;
  const addressees = tasksWithWork(board);
  return (
    blockingFindings(acceptance).some(({ owner }) => owner) ||
    tasks.some(({ id, child }) => child && addressees.has(id))
  );
}

/** It counts as an iteration of acceptance, so a veto that keeps coming back ends as it would in a plain run. */
export function afterReturn(run: RunState, merge: Merge, acceptance: TaskState): RunState | undefined {
  if (acceptance.child || acceptance.phase !== "deciding" || !hasWorkForOwners(run, acceptance)) return undefined;
  const gate = vetoOf(acceptance.attempt)?.gate;
  let { board } = run;
  for (const { severity, description, path, owner = MAIN_TASK } of blockingFindings(acceptance)) {
    const text = `${severity}${path ? `, ${path}` : ""}: ${description}`;
    board = posted(board, MAIN_TASK, { kind: "request", to: path, addressee: owner, text, blocking: true, gate });
  }
  return {
    ...run,
    board,
    // In the user's folder, what acceptance has done comes in with their edits.
    merge: {
      ...merge,
      tree: run.inFolder ? merge.tree : (acceptance.tree ?? merge.tree),
      phase: "running",
      isStale: true,
    },
    tasks: run.tasks.map((task) => (task === acceptance ? { ...task, iterations: task.iterations + 1 } : task)),
  };
}

/** A task that has landed goes on from the merged tree, under the same contract and with the iterations that it has left. */
export function reopen(task: TaskState): TaskState {
  return {
    ...task,
    phase: "waiting",
    streak: NO_STREAK,
    attempt: undefined,
    baseline: undefined,
    session: undefined,
    base: undefined,
    tree: undefined,
    child: task.child && { ...task.child, fork: undefined, isAlone: false },
  };
}

/** Where some findings are grave, the rest are advice, and send no task back. */
function blockingFindings({ attempt }: TaskState): Finding[] {
  const findings = vetoOf(attempt)?.findings ?? [];
  return findings.some(isGrave) ? findings.filter(isGrave) : findings;
}
