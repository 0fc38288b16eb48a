import * as z from "zod";
import { ObjectId } from "./ids.ts";
import { Job } from "./job.ts";

// Every field that a contract may lack is absent when it is unused, so that a new one never changes an old hash.

const Text = z.string().min(1);
/** The ids of the criteria that a check shows to be met. */
const covers = z.array(Text).optional();

/** A mutant of `file`, with `before` replaced by `after`, that `run` must fail on. */
export const Probe = z.object({ file: Text, before: Text, after: z.string(), run: Text });
export type Probe = z.infer<typeof Probe>;

export const Check = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("command"), run: Text, covers }),
  z.object({ kind: z.literal("smoke"), run: Text, covers }),
  z.object({ kind: z.literal("artifact"), path: Text, covers }),
  z.object({ kind: z.literal("metric"), run: Text, min: z.number().optional(), max: z.number().optional(), covers }),
  z.object({ kind: z.literal("probe"), ...Probe.shape, covers }),
  /** A function that the embedding program supplies under this name. */
  z.object({ kind: z.literal("custom"), name: Text, with: z.record(z.string(), z.string()).optional(), covers }),
]);
export type Check = z.infer<typeof Check>;

export const Gate = z.object({ name: Text, rubric: Text.optional() });
export type Gate = z.infer<typeof Gate>;

export const ReviewMethod = z.enum(["normal", "rigorous", "adversarial"]);
export type ReviewMethod = z.infer<typeof ReviewMethod>;

export const TripwireRule = z.enum(["disarms-assertions", "equals-everything", "senses-runner", "ends-process"]);
export type TripwireRule = z.infer<typeof TripwireRule>;

/** The bar that a task must meet, in the form that is hashed at Seal. Paths are from the folder in which checks run. */
export const Contract = z.object({
  version: z.literal(1),
  goal: Text,
  /** Empty only in what an author is given to start from, and beside a `job`. */
  checks: z.array(Check),
  setup: z.string().optional(),
  build: z.string().optional(),
  protect: z.array(z.string()),
  unprotect: z.array(z.string()),
  /** Variables that reach the checks although they look like secrets. */
  env: z.array(z.string()),
  /** Variables that the checks are given. */
  vars: z.record(z.string(), z.string()).optional(),
  inPlace: z.boolean(),
  gates: z.array(Gate).min(1),
  /** New files that the checks need. They are protected, and delivered with the work. */
  files: z.array(z.object({ path: Text, content: z.string() })).optional(),
  /** Files for the clean room alone, by their ids in the store. Without `run`, the command checks are what runs them. */
  holdout: z
    .object({
      files: z.array(z.object({ path: Text, id: ObjectId, executable: z.literal(true).optional() })),
      run: Text.optional(),
    })
    .optional(),
  /** What the judge holds the change to. */
  rubric: Text.optional(),
  criteria: z.array(z.object({ id: Text, text: Text })).optional(),
  /** Tripwires that only flag, everywhere or under a glob. */
  waive: z.array(z.object({ tripwire: TripwireRule, path: Text.optional() })).optional(),
  /** `append`: whether agents may add probes. `inconclusive`: what a probe of the contract's is when it shows nothing. */
  probePolicy: z.object({ append: z.boolean(), inconclusive: z.enum(["fail", "flag"]) }).optional(),
  review: ReviewMethod.exclude(["normal"]).optional(),
  /** The votes to ask for at each gate, if more than one. */
  quorum: z.int().min(2).optional(),
  adversarial: z.literal(true).optional(),
  /** The greens in a row that the command checks need. Without it, `repeatsOf` goes by the goal. */
  repeat: z.int().min(1).optional(),
  /** Tests that may fail. */
  knownFailures: z.array(Text).optional(),
  /** A tree is red unless some check or test has gone from red to green. */
  requireEvidence: z.literal(true).optional(),
  /** For the tasks of a playbook, acceptance too. Their commands are for bash. */
  job: Job.optional(),
});
export type Contract = z.infer<typeof Contract>;

export const DEFAULT_PROBE_POLICY: NonNullable<Contract["probePolicy"]> = { append: true, inconclusive: "fail" };

export function checksOf<Kind extends Check["kind"]>(
  { checks }: Pick<Contract, "checks">,
  kind: Kind,
): Extract<Check, { kind: Kind }>[] {
  return checks.filter((check): check is Extract<Check, { kind: Kind }> => check.kind === kind);
}

/** What a check runs, or else the path that it looks at. It is the `command` of the check's rung. */
export function subjectOf(check: Check): string {
  if (check.kind === "custom") return check.name;
  return check.kind === "artifact" ? check.path : check.run;
}

export function commandsIn({ setup, build, checks, holdout }: Contract): string[] {
  const commands = [setup, build, ...checks.map((check) => ("run" in check ? check.run : undefined)), holdout?.run];
  return commands.filter((command) => command !== undefined);
}
