import { mayOverlap } from "../paths/ownership.ts";
import { holdingNotes, tasksWithWork } from "../policy/board.ts";
import { decisionsFor } from "../policy/decide.ts";
import { MAIN_TASK, type TaskId } from "../schema/ids.ts";
import { DEFAULT_CONCURRENCY } from "../schema/settings.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import { exhaustedBudget } from "../state/budget.ts";
import { spendOf } from "../state/calls.ts";
import type { Command, Decision } from "../state/commands.ts";
import type { Merge, RunState, TaskState } from "../state/state.ts";
import { canLand } from "./wave-reducer.ts";

/** What would stop every other task too. */
const STOPS_THE_RUN: readonly StopReason["code"][] = ["budget", "auth", "outage"];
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
export function schedule(run: RunState, merge: Merge): Command[] {
  if (merge.isStale) return [{ type: "sync", task: MAIN_TASK }];
  const addressees = tasksWithWork(run.board);
  const recalled = run.tasks.find(({ id, child, phase }) => child && phase === "done" && addressees.has(id));
  if (recalled) return [{ type: "reopen", task: recalled.id }];
  const open = run.tasks.filter(({ child, phase }) => child && phase !== "done");
  if (open.length === 0) return [{ type: "accept", task: MAIN_TASK }];
  const running = open.filter(({ child }) => child?.isRunning);
  const finished = running.filter(canLand).map(({ id }) => id);
  const land: Command[] = finished.length > 0 ? [{ type: "land", task: MAIN_TASK, tasks: finished }] : [];

  // Work that is paid for lands before the budget stops the run.
  const spent = exhaustedBudget({ ...run, spend: spendOf(run) });
  if (spent) return land.length > 0 ? land : [{ type: "stop", task: MAIN_TASK, reason: spent }];
  const steps = running
    .filter((task) => !canLand(task))
    .flatMap((task) => decisionsFor(run, task).map((decision) => ({ ...contain(run, task, decision), task: task.id })));
  const starts = admit(run, open, running).map(({ id }): Command => ({ type: "start", task: id }));
  const failed = running.length + starts.length === 0 ? open.find(({ child }) => child?.failure) : undefined;
  if (failed?.child?.failure) return [{ type: "stop", task: failed.id, reason: failed.child.failure }];
  return [...land, ...steps, ...starts];
}

export function slotsOf({ mode, concurrency = DEFAULT_CONCURRENCY }: RunState["settings"]): number {
  return mode === "batch" ? concurrency : 1;
}

/** One task's trouble is kept from the others. In a batch, it first gets another try on its own. */
function contain({ settings }: RunState, { child, seal, parent }: TaskState, decision: Decision): Decision {
  if (decision.type !== "stop" || STOPS_THE_RUN.includes(decision.reason.code)) return decision;
  const { reason } = decision;
  const isWorthRedoing =
    settings.mode === "batch" &&
    seal &&
    !child?.isAlone &&
    parent?.stage !== "closing" &&
    MAY_GO_BETTER_ALONE.includes(reason.code);
  return isWorthRedoing ? { type: "return", reason: { code: "failed", reason } } : { type: "fail", reason };
}

/** The tasks to start now. One that must run alone waits until nothing else can, so that it holds up no other. */
function admit(run: RunState, open: readonly TaskState[], running: readonly TaskState[]): TaskState[] {
  if (running.some(({ child }) => child?.isAlone)) return [];
  const unlanded = new Set<TaskId>(open.map(({ id }) => id));
  const isReady = ({ id: own, child, dependsOn }: TaskState) =>
    !child?.isRunning &&
    !child?.failure &&
    dependsOn.findLast((id) => unlanded.has(id)) === undefined &&
    holdingNotes(run.board, own).every(({ addressee }) => !unlanded.has(addressee));
  const active = [...running];
  for (const task of open) {
    if (active.length >= slotsOf(run.settings)) break;
    if (task.child?.isAlone || !isReady(task)) continue;
    if (!active.some((other) => mayOverlap(task.scope?.owns ?? [], other.scope?.owns ?? []))) active.push(task);
  }
  return active.length > 0 ? active.slice(running.length) : open.filter(isReady).slice(0, 1);
}
