import type { Executor, Plan } from "../schema/plan.ts";
import type { AgentSpec, Settings } from "../schema/settings.ts";
import { openStage } from "./panel.ts";
import type { RunState, TaskPhase, TaskState } from "./state.ts";

const WORKERS_PHASES: readonly TaskPhase[] = ["deciding", "working", "competing", "verifying"];

/**
 * The run as one task sees it. A plan's task has a worker of its own, whose crashes and limits are its own too.
 * Acceptance has the steward of the gate that is open as its approver.
 */
export function seenBy(run: RunState, task: TaskState): RunState {
  const { child, executor } = task;
  const { settings, planning, health } = run;
  if (child)
    return {
      ...run,
      // Its executor does the work, and has no say in who reviews that.
      settings: executor && WORKERS_PHASES.includes(task.phase) ? withWorker(settings, executor) : settings,
      health: { ...health, worker: child.health },
    };
  const steward = planning?.plan?.wave?.stewards.find(({ name }) => name === openStage(task)?.stage.name)?.executor;
  return steward ? { ...run, settings: withApprover(settings, steward) } : run;
}

/** The settings that one or another of a plan's tasks and gates will see. */
export function settingsUnder({ tasks, wave }: Plan, settings: Settings): Settings[] {
  return [
    ...tasks.flatMap(({ executor }) => (executor ? withWorker(settings, executor) : [])),
    ...(wave?.stewards ?? []).flatMap(({ name, executor }) =>
      executor && name !== "eval" ? withApprover(settings, executor) : [],
    ),
  ];
}

/** A harness is set up as the run has it: its program, arguments, address and plugin. */
export function workerFor({ worker, fallbacks = [], reviewer }: Settings, executor: Executor): AgentSpec {
  const { harness = worker.harness, model, args } = executor;
  const known = [worker, ...fallbacks, { ...reviewer, args: undefined }].find((spec) => spec.harness === harness);
  return { ...known, harness, model: model ?? known?.model, ...(args && { args: [...(known?.args ?? []), ...args] }) };
}

function withWorker(settings: Settings, executor: Executor): Settings {
  const { fallbacks, timeoutMs = settings.agentTimeoutMs } = executor;
  const worker = workerFor(settings, executor);
  const standIns = fallbacks?.map((fallback) => workerFor(settings, fallback)) ?? settings.fallbacks;
  return { ...settings, worker, fallbacks: standIns, agentTimeoutMs: timeoutMs };
}

/** A worker's arguments may lift its permissions, so they never reach a reviewer. */
function withApprover(settings: Settings, { harness, model, timeoutMs = settings.agentTimeoutMs }: Executor): Settings {
  const usual = settings.roles?.approver ?? settings.reviewer;
  const agent =
    harness === undefined || harness === usual.harness
      ? usual
      : { ...workerFor(settings, { harness }), args: undefined };
  return {
    ...settings,
    agentTimeoutMs: timeoutMs,
    roles: { ...settings.roles, approver: { ...agent, model: model ?? agent.model } },
  };
}
