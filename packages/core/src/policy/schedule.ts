import { mayOverlap } from "../paths/ownership.ts";
import type { TaskId } from "../schema/ids.ts";
import type { StopReason } from "../schema/stop-reason.ts";

/** A task that is not done: one of a plan's, an item of a queue, or a wave of a lane. */
export interface OpenTask {
  id: TaskId;
  dependsOn: readonly TaskId[];
  /** The tasks that it has sent a blocking note to, and so waits for. */
  heldBy?: readonly string[];
  /** It holds a slot. */
  isRunning: boolean;
  /** Its checks and its review have passed, so all that is left is to merge or deliver it. */
  canLand: boolean;
  failure?: StopReason;
  /** It runs with no other beside it. */
  isAlone?: boolean;
  owns?: readonly string[];
}

export interface TaskGraph {
  /** In the order in which ready tasks start. One that is not among them is done. */
  open: readonly OpenTask[];
  slots: number;
  /** The reason to stop, if the budget that the tasks share is used up. */
  spent?: StopReason;
}

export interface Schedule {
  land: TaskId[];
  /** The running tasks that may take another step. */
  advance: TaskId[];
  start: TaskId[];
  /** `task` is the one whose failure is the reason. */
  stop?: { reason: StopReason; task?: TaskId };
}

const IDLE: Schedule = { land: [], advance: [], start: [] };

/** The scheduler. A task that fails stops only those that wait for it, unless its reason would stop any task. */
export function schedule(graph: TaskGraph): Schedule {
  const { open, spent } = graph;
  const running = open.filter(({ isRunning }) => isRunning);
  const land = idsOf(running.filter(({ canLand }) => canLand));
  const failures = open.flatMap(({ id, failure }) => (failure ? { task: id, reason: failure } : []));
  const stop = spent ? { reason: spent } : failures.find(({ reason }) => stopsEveryTask(reason));
  // Work that is paid for lands before the stop.
  if (stop) return land.length > 0 ? { ...IDLE, land } : { ...IDLE, stop };

  const start = idsOf(admit(graph, running));
  if (running.length + start.length === 0) return { ...IDLE, stop: failures[0] };
  return { land, advance: idsOf(running.filter(({ canLand }) => !canLand)), start };
}

export function stopsEveryTask({ code }: StopReason): boolean {
  return code === "budget" || code === "auth" || code === "outage";
}

/** The tasks to start now. One that must run alone waits until nothing else can, so that it holds up no other. */
function admit({ open, slots }: TaskGraph, running: readonly OpenTask[]): OpenTask[] {
  if (running.some(({ isAlone }) => isAlone)) return [];
  const unlanded = new Set(idsOf(open));
  const isReady = ({ isRunning, failure, dependsOn, heldBy = [] }: OpenTask) =>
    !isRunning &&
    !failure &&
    dependsOn.findLast((id) => unlanded.has(id)) === undefined &&
    !heldBy.some((id) => unlanded.has(id));
  const active = [...running];
  for (const task of open) {
    if (active.length >= slots) break;
    if (task.isAlone || !isReady(task)) continue;
    if (!active.some((other) => mayOverlap(task.owns ?? [], other.owns ?? []))) active.push(task);
  }
  return active.length > 0 ? active.slice(running.length) : open.filter(isReady).slice(0, 1);
}

function idsOf(tasks: readonly OpenTask[]): TaskId[] {
  return tasks.map(({ id }) => id);
}
