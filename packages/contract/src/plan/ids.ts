import { Plan, type TaskId } from "@twokey/core";
import { MAIN_TASK } from "@twokey/core/internal";
import { SourceFault } from "../faults.ts";
import { plainText } from "../values.ts";
import type { PlacedPhase } from "./source.ts";

export type NamedPhase = PlacedPhase & { id: TaskId };

const ValidId = Plan.shape.tasks.element.shape.id;

export function defaultId(index: number): TaskId {
  return `phase-${index + 1}`;
}

/** Ids that differ only in case count as one, since they name files and folders. */
export function withIds(phases: readonly PlacedPhase[]): NamedPhase[] {
  const taken = new Map<string, TaskId>();
  const given = phases.map((phase) => {
    if (phase.id === undefined) return undefined;
    const id = plainText(String(phase.id));
    const fault = faultInId(id, taken.get(id.toLowerCase()));
    if (fault) throw new SourceFault([...phase.keys, "id"], fault);
    taken.set(id.toLowerCase(), id);
    return id;
  });
  const freeId = (wanted: TaskId) => {
    let id = wanted;
    for (let suffix = 2; taken.has(id); suffix += 1) id = `${wanted}-${suffix}`;
    return id;
  };
  return phases.map((phase, index) => ({ ...phase, id: given[index] ?? freeId(defaultId(index)) }));
}

function faultInId(id: string, earlier: TaskId | undefined): string | undefined {
  if (!ValidId.safeParse(id).success)
    return `${JSON.stringify(id.slice(0, 60))} cannot be an id; start with a letter or a digit, and use up to 200 of a-z, A-Z, 0-9, "_", ".", "/" and "-"`;
  if (id.toLowerCase() === MAIN_TASK) return `"${id}" is the id of the final acceptance; give the task another`;
  if (earlier === id) return `the plan has the id "${id}" twice; rename one`;
  return earlier && `the ids "${earlier}" and "${id}" differ only in case; rename one`;
}
