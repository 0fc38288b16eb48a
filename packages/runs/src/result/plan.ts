import type { Plan, RunState, StopReason, TaskId, TaskState } from "@twokey/core";
import {
  type Caveat,
  caveatsOf,
  describeCaveat,
  describeRetry,
  iterationsOf,
  type RetryReason,
  type RunMode,
  spendOf,
  stopMessage,
  type TaskStatus,
  taskStatus,
} from "@twokey/core/internal";

export interface TaskReport {
  id: TaskId;
  status: TaskStatus;
  /** Why it is waiting for a resume. */
  reason: (StopReason & { message: string }) | null;
  contractHash: string | null;
  /** In all, and in its latest try, which is what the limit counts. */
  iterations: number;
  latestIterations: number;
  tokens: number;
  /** Why it was done again. */
  setbacks: { code: RetryReason["code"]; message: string }[];
  /** The tasks whose checks ran again on the tree on which it landed. */
  rechecked: readonly TaskId[];
  caveats: (Caveat & { message: string })[];
  /** Its own work, landed or not, in the run's git directory. */
  snapshots: { start: string; latest: string } | null;
  /** For a task that another has spawned. */
  spawnedBy: { task: TaskId; template: string } | null;
  /** How many waves a converger has begun. */
  waves: number | null;
  /** The worker that has its current step, or had its last; null for a task that has run only here. */
  machine: string | null;
}

export interface PlanReport {
  planHash: string;
  plan: Plan;
  mode: RunMode;
  /** Whether all that has landed is in the user's folder. */
  isApplied: boolean;
  tasks: TaskReport[];
}

/** Null until a plan is sealed. */
export function describePlan(
  run: RunState,
  { isLive, logPath, isApplied }: { isLive: boolean; logPath: string; isApplied: boolean },
): PlanReport | null {
  const { planning, merge, settings } = run;
  if (!planning?.plan || !planning.planHash || !merge) return null;
  const say = (reason: StopReason) => stopMessage(reason, logPath);
  const tokens = new Map(Object.entries(spendOf(run).tokensByTask));
  const landings = new Map(merge.landings.map(({ task, rechecked }) => [task, rechecked]));
  const describe = (task: TaskState): TaskReport => {
    const { id, child, base, tree } = task;
    return {
      id,
      status: taskStatus(run, task, isLive),
      reason: child?.failure ? { ...child.failure, message: say(child.failure) } : null,
      contractHash: task.seal?.contractHash ?? null,
      iterations: iterationsOf(task),
      latestIterations: task.iterations,
      tokens: tokens.get(id) ?? 0,
      setbacks: (child?.retries ?? []).map((retry) => ({
        code: retry.code,
        message: describeRetry(retry, say),
      })),
      rechecked: landings.get(id) ?? [],
      caveats: child ? caveatsOf(run, task).map((caveat) => ({ ...caveat, message: describeCaveat(caveat) })) : [],
      snapshots: base && tree ? { start: base, latest: tree } : null,
      spawnedBy: task.origin ? { task: task.origin.spawner, template: task.origin.template } : null,
      machine: task.machine ?? null,
      waves: (task.contract.job?.halting && task.parent?.wave) ?? null,
    };
  };
  return {
    planHash: planning.planHash,
    plan: planning.plan,
    mode: settings.mode ?? "delegated",
    isApplied: run.inFolder ? merge.tree === merge.folder : isApplied,
    tasks: run.tasks.map(describe),
  };
}
