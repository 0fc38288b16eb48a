import { compileContract } from "@twokey/contract";
import type { Contract, Plan, TaskSpec } from "@twokey/core";

/**
 * Each task of a plan with its contract. What the run's own contract says about how to check and how to review holds
 * for every task. What it checks, and its gates, are for acceptance alone.
 */
export function tasksOf({ tasks }: Plan, acceptance: Contract): TaskSpec[] {
  const { setup, build, protect, unprotect, env, waive, probePolicy, review, quorum, adversarial } = acceptance;
  const shared = { setup, build, protect, unprotect, env, waive, probePolicy, review, quorum, adversarial };
  return tasks.map(({ id, goal, dependsOn, verify, owns, forbids, delivers, rubric, executor }) => {
    const checks = [...verify, ...delivers.map((path) => ({ kind: "artifact" as const, path }))];
    return {
      id,
      dependsOn,
      contract: compileContract({ ...shared, goal, checks, rubric }, { isSeed: true }),
      generate: verify.length === 0 || undefined,
      scope: { owns, forbids, delivers },
      executor,
    };
  });
}
