import type { Executor } from "./plan.ts";
import type { AgentSpec, Settings } from "./settings.ts";
import type { RunState, TaskState } from "./state.ts";

/** The run as one task sees it. A plan's task has a worker of its own, whose crashes and limits are its own too. */
export function seenBy(run: RunState, { child, executor }: TaskState): RunState {
  if (!child) return run;
  return {
    ...run,
    settings: executor ? { ...run.settings, worker: workerFor(run.settings, executor) } : run.settings,
    standings: { ...run.standings, worker: child.standings },
  };
}

/** A harness is set up as the run has it: its program, arguments, address and plugin. */
export function workerFor({ worker, fallbacks = [], reviewer }: Settings, executor: Executor): AgentSpec {
  const { harness = worker.harness, model } = executor;
  const known = [worker, ...fallbacks, { ...reviewer, args: undefined }].find((spec) => spec.harness === harness);
  return { ...known, harness, model: model ?? known?.model };
}
