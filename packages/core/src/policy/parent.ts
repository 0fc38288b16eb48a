import type { Batch, EventOf, TaskSpec } from "../schema/events.ts";
import { canAllFinish } from "../schema/graph.ts";
import type { TaskId } from "../schema/ids.ts";
import type { Decision } from "../state/commands.ts";
import { NO_STREAK, type Parent, type TaskState } from "../state/state.ts";

// A spawner:    body -> lands, and its children join -> waits for them -> closing -> done.
// A converger:  the same, with halting before closing, from where it may go back to its body.
// A gateway has only a closing. A red closing sends an agent back to its body, to mend or to spawn more.

export function newParent({ contract: { job } }: TaskSpec): Parent | undefined {
  if (!job || job.mode === "leaf") return undefined;
  return { stage: job.mode === "gateway" ? "closing" : "body", wave: 1 };
}

/** Whether it has started, and so can no longer be replaced or withdrawn. */
export function hasStarted({ phase, child, parent, seal }: TaskState): boolean {
  return phase !== "waiting" || seal !== undefined || child?.fork !== undefined || parent?.digest !== undefined;
}

/** The task once it is given a slot, or undefined if it starts as any other does. */
export function startParent(task: TaskState): TaskState | undefined {
  if (task.phase !== "waiting" || !task.parent || task.parent.stage === "body") return undefined;
  return task.parent.stage === "halting" ? { ...task, phase: "halting" } : toClosing(task, task.parent);
}

/** Its body has landed. It gives up its slot until its children have too. */
export function afterBody(task: TaskState, parent: Parent): TaskState {
  const { script, halting } = task.contract.job ?? {};
  // An agent's word cannot stand in for the commands that a person wrote.
  const mayHalt = script !== undefined || !(halting?.when.length || halting?.check || halting?.prints);
  const stage = halting && !(parent.asksToHalt && mayHalt) ? "halting" : "closing";
  return {
    ...task,
    phase: "waiting",
    parent: { ...parent, stage, ruling: undefined },
    child: task.child && { ...task.child, isRunning: false, isAlone: false, fork: undefined, landedBefore: undefined },
  };
}

export function afterRuling(task: TaskState, { verdict, rung }: EventOf<"wave.judged">): TaskState | undefined {
  const { parent: before, child } = task;
  if (!before || !child || before.ruling) return undefined;
  const parent = { ...before, ruling: { verdict, rung } };
  if (verdict === "halt") return toClosing(task, parent);
  if (verdict === "give-up" || parent.wave >= mostWaves(task)) return { ...task, parent };
  // A wave is no iteration: the next one starts afresh.
  return {
    ...task,
    phase: "sealing",
    parent: { ...parent, stage: "body", wave: parent.wave + 1, asksToHalt: undefined },
    child: { ...child, earlierIterations: child.earlierIterations + task.iterations },
    iterations: 0,
    attempt: undefined,
    streak: NO_STREAK,
    session: undefined,
  };
}

export function decideHalting(task: TaskState): Decision {
  const { ruling, wave = 1 } = task.parent ?? {};
  if (!ruling) return { type: "judge-wave" };
  if (ruling.verdict === "give-up")
    return { type: "stop", reason: { code: "gave-up", command: ruling.rung?.command ?? "", wave } };
  return { type: "stop", reason: { code: "max-waves", limit: mostWaves(task) } };
}

/** The tasks with a batch of `spawner`'s applied, or undefined if it is not one that `spawner` may add. */
export function withBatch(
  tasks: readonly TaskState[],
  spawner: TaskId,
  { children, withdrawn, digest }: Batch,
  create: (spec: TaskSpec) => TaskState,
): TaskState[] | undefined {
  const task = tasks.find(({ id }) => id === spawner);
  const added = children.map(({ spec }) => spec.id);
  const gone = new Set([...withdrawn, ...added]);
  const isOwn = (one: TaskState) => one.origin?.spawner === spawner;
  if (!task?.parent || added.some((id) => !id.startsWith(`${spawner}/`))) return undefined;
  if (tasks.some((one) => gone.has(one.id) && (!isOwn(one) || hasStarted(one)))) return undefined;

  const depth = (task.origin?.depth ?? 0) + 1;
  const born = children.map(({ key, template, spec }) => ({
    ...create(spec),
    origin: { spawner, key, template, depth },
  }));
  const dependsOn = [...task.dependsOn.filter((id) => !gone.has(id)), ...added];
  const revised = { ...task, dependsOn, parent: { ...task.parent, digest } };
  const rest = tasks.flatMap((one) => (one === task ? revised : gone.has(one.id) ? [] : one));
  // Children go before whatever was listed after their spawner, since ready tasks start in order.
  const place = rest.findLastIndex(({ id }) => id === spawner || id.startsWith(`${spawner}/`)) + 1;
  const next = [...rest.slice(0, place), ...born, ...rest.slice(place)];
  return canAllFinish(next) ? next : undefined;
}

function toClosing(task: TaskState, parent: Parent): TaskState {
  const { checks, job } = task.contract;
  const closing: TaskState = { ...task, phase: "sealing", parent: { ...parent, stage: "closing" } };
  if (checks.length > 0 || job?.outputs.length) return closing;
  return { ...closing, phase: "done", child: task.child && { ...task.child, isRunning: false } };
}

function mostWaves({ contract }: TaskState): number {
  return contract.job?.halting?.maxWaves ?? 1;
}
