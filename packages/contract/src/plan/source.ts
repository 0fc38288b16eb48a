import * as z from "zod";
import { isRecord, type KeyPath, parseSource, SourceFault } from "../faults.ts";
import { asList, listOf } from "../source.ts";

// A plan as people write it. As in a contract, an unknown key is refused.

const VERSION = 1;
const MOST_TASKS = 1000;

const Id = z.union([z.string(), z.number()]);
const Texts = listOf(z.string()).optional();

const Phase = z.strictObject({
  id: Id.optional().describe("The task's name. The default is phase-N, by its position."),
  goal: z.string().describe("What should be true when the task is done."),
  intent: z.string().optional().describe("A second paragraph of the goal."),
  verify: Texts.describe("Commands that must exit 0. With none, an author writes the task's checks."),
  owns: Texts.describe("Globs of all that the task may change. With none, it may change anything."),
  forbids: Texts.describe("Globs of what the task may not change."),
  delivers: Texts.describe("Files or folders that the task must write."),
  dependsOn: listOf(Id).optional().describe("The tasks that come first. The default is all above it; [] is none."),
  group: z.int().optional().describe("Adjacent tasks of one group wait for those above the group, not for each other."),
  capabilities: Texts.describe("Names by which other tasks can address notes to it."),
  rubric: z.string().optional().describe("What a judge holds the task's change to."),
  temporary: z.boolean().optional().describe("Its checks are for its own step, and need not pass on the final tree."),
  executor: z
    .union([z.string(), z.strictObject({ harness: z.string().optional(), model: z.string().optional() })])
    .optional()
    .describe("The task's worker: harness, harness:model or :model."),
});
export type Phase = z.infer<typeof Phase>;

const PlanSource = z.union([
  z.strictObject({
    $schema: z.string().optional(),
    version: z.literal(VERSION).optional(),
    phases: listOf(Phase).optional().describe("The tasks, in any order."),
    tasks: listOf(Phase).optional().describe("Another name for phases."),
  }),
  z.array(Phase).readonly(),
]);
export type PlanSource = z.infer<typeof PlanSource>;

/** A phase, and where it is in its source. */
export type PlacedPhase = Phase & { keys: KeyPath };

/** The JSON Schema of a plan file, for editors. */
export function planSchema(): Record<string, unknown> {
  return { title: "twokey plan", ...z.toJSONSchema(PlanSource, { target: "draft-7", io: "input", reused: "ref" }) };
}

export function parsePlanSource(given: unknown): PlanSource {
  // A newer plan may have keys that are unknown here, so its version is looked at first.
  if (isRecord(given) && typeof given.version === "number" && given.version > VERSION)
    throw new SourceFault(
      ["version"],
      `the plan is of version ${given.version}, and this twokey reads version ${VERSION}; upgrade twokey`,
    );
  return parseSource(PlanSource, given, "plan");
}

export function phasesOf(source: PlanSource): PlacedPhase[] {
  const [keys, phases] = listIn(source);
  if (phases.length === 0) throw new SourceFault(keys, "the plan is empty; list a task with a goal under phases");
  if (phases.length > MOST_TASKS)
    throw new SourceFault(
      [...keys, MOST_TASKS],
      `the plan has ${phases.length} tasks, and the limit is ${MOST_TASKS}; join some, or split the plan`,
    );
  return phases.map((phase, index) => ({ ...phase, keys: [...keys, index] }));
}

function listIn(source: PlanSource): [KeyPath, readonly Phase[]] {
  if ("length" in source) return [[], source];
  if (source.phases && source.tasks)
    throw new SourceFault(["tasks"], "phases and tasks are two names for one list; put every task under one of them");
  return source.tasks ? [["tasks"], asList(source.tasks)] : [["phases"], asList(source.phases)];
}
