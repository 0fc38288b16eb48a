import { Plan } from "@twokey/core";
import type { Executor, PlanTask } from "@twokey/core/internal";
import { SourceFault } from "../faults.ts";
import { command, filled, plainText } from "../values.ts";
import { dependenciesOf } from "./dependencies.ts";
import { withIds } from "./ids.ts";
import { compileScope, eachOnce } from "./scope.ts";
import { type PlacedPhase, type PlanSource, parsePlanSource, phasesOf } from "./source.ts";

/** Brings a plan to its one canonical form, in which every task has an id and names all that it waits for. */
export function compilePlan(source: PlanSource): Plan {
  const phases = withIds(phasesOf(parsePlanSource(source)));
  const dependencies = dependenciesOf(phases);
  const tasks = phases.map((phase, index): PlanTask => {
    const executor = executorOf(phase);
    const capabilities = eachOnce(phase, "capabilities", (text, keys) => filled(text, keys, "a capability"));
    return {
      id: phase.id,
      goal: goalOf(phase),
      dependsOn: dependencies[index] ?? [],
      verify: eachOnce(phase, "verify", (text, keys) => command(text, keys, "a check")),
      ...compileScope(phase),
      ...(phase.rubric !== undefined && { rubric: filled(phase.rubric, [...phase.keys, "rubric"], "the rubric") }),
      ...(executor && { executor }),
      ...(phase.temporary && { temporary: true }),
      ...(capabilities.length > 0 && { capabilities }),
    };
  });
  return Plan.parse({ version: 1, tasks });
}

function goalOf({ goal, intent = "", keys }: PlacedPhase): string {
  if (plainText(goal) === "")
    throw new SourceFault([...keys, "goal"], "the goal is empty; say what should be true when the task is done");
  return [goal, intent].map(plainText).filter(Boolean).join("\n\n");
}

function executorOf({ executor, keys }: PlacedPhase): Executor | undefined {
  if (executor === undefined) return undefined;
  // Only the first colon divides: a model's name may have its own, as in `qwen3:8b`.
  const parts = typeof executor === "string" ? executor.split(/:(.*)/s, 2) : [executor.harness, executor.model];
  const [harness, model] = parts.map((part) => plainText(part ?? ""));
  if (!harness && !model)
    throw new SourceFault(
      [...keys, "executor"],
      "the executor names nothing; give harness, harness:model or :model, or leave it out",
    );
  return { ...(harness && { harness }), ...(model && { model }) };
}
