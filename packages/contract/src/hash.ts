import { createHash } from "node:crypto";
import type { Contract, Plan } from "@twokey/core";
import type { Sha256 } from "@twokey/core/internal";
import canonicalize from "canonicalize";

/** SHA-256 of the contract as canonical JSON (RFC 8785). Agents, limits and budgets are not part of it. */
export function hashContract(contract: Contract): Sha256 {
  return hashOf(contract);
}

/** SHA-256 of the plan as canonical JSON, with the lists whose order means nothing sorted. */
export function hashPlan(plan: Plan): Sha256 {
  const tasks = plan.tasks.map((task) => ({
    ...task,
    dependsOn: task.dependsOn.toSorted(),
    owns: task.owns.toSorted(),
    forbids: task.forbids.toSorted(),
    delivers: task.delivers.toSorted(),
  }));
  return hashOf({ ...plan, tasks });
}

function hashOf(value: Contract | Plan): Sha256 {
  return createHash("sha256")
    .update(canonicalize(value) ?? "")
    .digest("hex");
}
