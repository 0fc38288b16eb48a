import type { Check, Contract, Plan } from "@twokey/core";
import { globOf, type Job, type PlanTask, type TaskSpec } from "@twokey/core/internal";
import { compileContract } from "../compile.ts";

/**
 * Each task of a plan with its contract. What the run's own contract says about how to check and how to review holds
 * for every task. What it checks, and its gates, are for acceptance alone.
 */
export function tasksOf({ tasks }: Pick<Plan, "tasks">, acceptance: Contract): TaskSpec[] {
  const { setup, build, protect, unprotect, env, vars, waive, probePolicy, review, quorum, adversarial } = acceptance;
  const { repeat, knownFailures } = acceptance;
  const shared = {
    setup,
    build,
    protect,
    unprotect,
    env,
    vars,
    waive,
    probePolicy,
    review,
    quorum,
    adversarial,
    repeat,
    knownFailures,
  };
  return tasks.map((task) => {
    const { id, goal, dependsOn, verify, owns, forbids, delivers, rubric, executor, job, temporary } = task;
    const checks = job ? [] : [...verify, ...delivers.map((path) => ({ kind: "artifact" as const, path }))];
    const contract = compileContract({ ...shared, goal, checks, rubric }, { isSeed: true });
    const spec = { id, dependsOn, contract, scope: { owns, forbids, delivers }, executor, temporary };
    return job
      ? withJob(spec, task, job)
      : { ...spec, generate: (verify.length === 0 && !task.hasNoAuthor) || undefined };
  });
}

/** What an agent outputs must be its own work, with content. A script is a person's, and its outputs need only exist. */
function withJob(spec: TaskSpec, { verify }: PlanTask, job: Job): TaskSpec {
  const isAgents = job.mode === "leaf" && job.script === undefined;
  const made = isAgents ? job.outputs.filter(({ isPattern, isDeleted }) => !isPattern && !isDeleted) : [];
  const checks = [
    ...[...new Set(verify)].map((run): Check => ({ kind: "command", run })),
    ...made.map(({ path }): Check => ({ kind: "artifact", path })),
  ];
  const unprotect = [...spec.contract.unprotect, ...(job.script === undefined ? [] : job.outputs.map(globOf))];
  return {
    ...spec,
    contract: { ...spec.contract, checks, unprotect, job },
    generate: (isAgents && verify.length + job.outputs.length === 0) || undefined,
  };
}
