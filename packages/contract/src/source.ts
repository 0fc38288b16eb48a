import { ReviewMethod, TripwireRule } from "@twokey/core/internal";
import * as z from "zod";

// A contract as people write it. An unknown key is refused, since a misspelt one would lower the bar unseen.

/** One item stands for a list of one. */
export const listOf = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).readonly()]);

const Ids = listOf(z.string()).optional().describe("The ids of the criteria that this check shows to be met.");
const Run = z.string().describe("A shell command.");
const covering = { covers: Ids };

export const CHECK_SOURCES = {
  command: z
    .strictObject({ kind: z.literal("command").optional(), run: Run, ...covering })
    .describe("Must exit 0, with every test of Seal passing."),
  smoke: z
    .strictObject({ kind: z.literal("smoke"), run: Run, ...covering })
    .describe("Must exit 0, after the command checks."),
  artifact: z
    .strictObject({ kind: z.literal("artifact"), path: z.string(), ...covering })
    .describe("A file that must exist, have content and be made in this run."),
  metric: z
    .strictObject({
      kind: z.literal("metric"),
      run: Run,
      min: z.number().optional(),
      max: z.number().optional(),
      ...covering,
    })
    .describe("The last number that the command prints must lie within min and max."),
  probe: z
    .strictObject({
      kind: z.literal("probe"),
      file: z.string(),
      before: z.string(),
      after: z.string(),
      run: Run.optional(),
      ...covering,
    })
    .describe(
      "With `before` replaced by `after` in the file, the command must fail. It defaults to the first command check.",
    ),
  custom: z
    .strictObject({
      kind: z.literal("custom"),
      name: z.string(),
      with: z.record(z.string(), z.string()).optional(),
      ...covering,
    })
    .describe("A rung that a program which embeds twokey supplies."),
};

const File = z.strictObject({ path: z.string(), content: z.string() });
const HeldFile = File.extend({ encoding: z.literal("base64").optional(), executable: z.boolean().optional() });

export const ContractSource = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  goal: z
    .string()
    .optional()
    .describe("What should be true when the work is done. The command line may give it instead."),
  checks: listOf(z.union([Run, ...Object.values(CHECK_SOURCES)])),
  setup: Run.optional().describe("Installs dependencies. It is inferred from the lockfile if absent."),
  build: Run.optional().describe("Runs before the checks."),
  files: listOf(File)
    .optional()
    .describe("New files that the checks need. They are protected, and delivered with the work."),
  holdout: listOf(HeldFile).optional().describe("Files for the clean room alone, which the worker never sees."),
  holdoutRun: Run.optional().describe("What runs the held-out files, if the command checks do not."),
  protect: listOf(z.string()).optional().describe("Globs of more files to freeze."),
  unprotect: listOf(z.string()).optional().describe("Globs of tests that the worker may change."),
  env: listOf(z.string()).optional().describe("Variables that the checks get although they look like secrets."),
  vars: z.record(z.string(), z.string()).optional().describe("Variables that the checks are given, with their values."),
  inPlace: z.boolean().optional().describe("Run the checks in the project's own folder."),
  rubric: z.string().optional().describe("What a judge holds the change to."),
  criteria: listOf(z.union([z.string(), z.strictObject({ id: z.string().optional(), text: z.string() })]))
    .optional()
    .describe("What must be true, point by point. One without an id gets C and its number."),
  gates: listOf(z.union([z.string(), z.strictObject({ name: z.string(), rubric: z.string().optional() })]))
    .optional()
    .describe("The sign-offs, in order. The default is one, called review."),
  review: ReviewMethod.optional().describe("How closely reviewers look."),
  quorum: z.int().min(1).max(15).optional().describe("The votes to ask for at each gate."),
  adversarial: z.boolean().optional().describe("Attack the contract before Seal, and every green after it."),
  repeat: z.int().min(1).max(1000).optional().describe("The greens in a row that the command checks need."),
  knownFailures: listOf(z.string()).optional().describe("Tests that may fail, by name."),
  requireEvidence: z.boolean().optional().describe("Require a test or check that fails without the change."),
  waive: listOf(z.union([TripwireRule, z.strictObject({ tripwire: TripwireRule, path: z.string().optional() })]))
    .optional()
    .describe("Tripwires that only flag, everywhere or under a glob."),
  probePolicy: z
    .strictObject({ append: z.boolean().optional(), inconclusive: z.enum(["fail", "flag"]).optional() })
    .optional()
    .describe("Whether agents may add probes, and what a probe that shows nothing is."),
});
export type ContractSource = z.infer<typeof ContractSource>;

/** The JSON Schema of a contract file, for editors. */
export function contractSchema(): Record<string, unknown> {
  return { title: "twokey contract", ...z.toJSONSchema(ContractSource, { target: "draft-7", io: "input" }) };
}

export function asList<Item>(given: Item | readonly Item[] | undefined): Item[] {
  return given === undefined ? [] : ([given].flat() as Item[]);
}
