import { holdingNotes, tasksWithWork } from "../policy/board.ts";
import { decisionsFor } from "../policy/decide.ts";
import { type OpenTask, schedule, stopsEveryTask } from "../policy/schedule.ts";
import { MAIN_TASK } from "../schema/ids.ts";
import { DEFAULT_CONCURRENCY } from "../schema/settings.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { exhaustedBudget } from "../state/budget.ts";
import { spendOf } from "../state/calls.ts";
import type { Command, Decision } from "../state/commands.ts";
import type { Merge, RunState, TaskState } from "../state/state.ts";
import { canLand } from "./wave-reducer.ts";

/** What another task running beside it, or missing from its tree, may have caused. */
const MAY_GO_BETTER_ALONE: readonly StopReason["code"][] = [
  "max-iterations",
  "no-diff",
  "repeated-failure",
  "oscillation",
  "harness-crash",
  "unevaluable",
  "setup-failed",
  "script-failed",
];

/** All that is owed to a plan's tasks, from the plan's Seal to acceptance. */
export function planCommands(run: RunState, merge: Merge): Command[] {
  if (merge.isStale) return [{ type: "sync", task: MAIN_TASK }];
  const addressees = tasksWithWork(run.board);
  const recalled = run.tasks.find(({ id, child, phase }) => child && phase === "done" && addressees.has(id));
  if (recalled) return [{ type: "reopen", task: recalled.id }];
  const open = run.tasks.filter(({ child, phase }) => child && phase !== "done");
  if (open.length === 0) return [{ type: "accept", task: MAIN_TASK }];

  const { land, advance, start, stop } = schedule({
    open: open.map((task) => asOpenTask(run, task)),
    slots: slotsOf(run.settings),
    spent: exhaustedBudget({ ...run, spend: spendOf(run) }),
  });
  if (stop) return [{ type: "stop", task: MAIN_TASK, ...stop }];
  const landing: Command[] = land.length > 0 ? [{ type: "land", task: MAIN_TASK, tasks: land }] : [];
  const steps = open
    .filter(({ id }) => advance.includes(id))
    .flatMap((task) => decisionsFor(run, task).map((decision) => ({ ...contain(run, task, decision), task: task.id })));
  return [...landing, ...steps, ...start.map((task): Command => ({ type: "start", task }))];
}

export function slotsOf({ mode, concurrency = DEFAULT_CONCURRENCY }: RunState["settings"]): number {
  return mode === "batch" ? concurrency : 1;
}

/** One task's trouble is kept from the others. In a batch, it first gets another try on its own. */
function contain({ settings }: RunState, { child, seal, parent }: TaskState, decision: Decision): Decision {
  if (decision.type !== "stop" || stopsEveryTask(decision.reason)) return decision;
  const { reason } = decision;
  const isWorthRedoing =
    settings.mode === "batch" &&
    seal &&
    !child?.isAlone &&
    parent?.stage !== "closing" &&
    MAY_GO_BETTER_ALONE.includes(reason.code);
  return isWorthRedoing ? { type: "return", reason: { code: "failed", reason } } : { type: "fail", reason };
}

function asOpenTask({ board }: RunState, task: TaskState): OpenTask {
  const { id, dependsOn, child, scope } = task;
  return {
    id,
    dependsOn,
    heldBy: holdingNotes(board, id).map(({ addressee }) => addressee),
    isRunning: child?.isRunning === true,
    canLand: canLand(task),
    failure: child?.failure,
    isAlone: child?.isAlone,
    owns: scope?.owns,
  };
}
