import { hashContract } from "@twokey/contract";
import { Contract, Finding, UsageError } from "@twokey/core";
import { Allowance, excessOfJson, Probe } from "@twokey/core/internal";
import * as z from "zod";

export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
const FORMAT = 1;
/** More than in what people write: a receipt accounts for every task of its run. */
const MOST_VALUES = 500_000;
const PREDICATE_FAMILY = "urn:twokey:receipt:v";
export const PREDICATE_TYPE = `${PREDICATE_FAMILY}${FORMAT}`;

const GitId = z.string().regex(/^[0-9a-f]{40}$/, "expected a git id of 40 hex digits");
const InnerPath = z
  .string()
  .refine((file) => !/^\/|\0|(?:^|\/)(?:\.\.|\.git)(?:\/|$)/i.test(file), "expected a path inside the project");

/** A file as the start tree has it, or lacks it if there is no `was`. Content that could not be carried is absent. */
const StartFile = z.object({
  path: InnerPath,
  was: z.object({ mode: z.enum(["100644", "100755", "120000"]), id: GitId }).optional(),
  content: z.string().optional(),
  encoding: z.literal("base64").optional(),
});
export type StartFile = z.infer<typeof StartFile>;

/** What is needed to check a receipt again. The rest is for its readers, and in-toto has unknown fields ignored. */
const Receipt = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.tuple([z.object({ name: z.string().optional(), digest: z.object({ gitTree: GitId }) })]),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: z.object({
    runId: z.string(),
    folder: InnerPath,
    isRepository: z.boolean(),
    contractHash: z.string(),
    contract: Contract,
    /** `judged` is the final tree with artifacts at ignored paths, if it had any. */
    trees: z.object({ start: GitId, original: GitId.optional(), final: GitId, judged: GitId.optional() }),
    probes: z.array(Probe),
    /** The leave behind the run's amendments. Absent from the receipts of a release that had none. */
    allowances: z.array(Allowance).optional(),
    /** The reports of a wave's gates, which were written after the tree was judged. */
    reports: z.array(InnerPath).optional(),
    weaknesses: z.array(z.object({ code: z.string(), message: z.string(), finding: Finding.optional() })),
    /** The paths in which the start tree differs from the final one. Absent if there are too many. */
    startFiles: z.array(StartFile).optional(),
    /** The final tree's files, packed. Absent if there are too many. */
    listing: z.string().optional(),
  }),
});
export type Receipt = z.infer<typeof Receipt>;

const Heading = z.object({ predicateType: z.string(), predicate: z.looseObject({}).optional() });

/** Throws a `UsageError`, which calls the file `name`, for text that is not a receipt that this release can read. */
export function parseReceipt(text: string, name: string): Receipt {
  const json = parseJson(text, name);
  const { predicateType = "", predicate } = Heading.safeParse(json).data ?? {};
  if (!predicateType.startsWith(PREDICATE_FAMILY))
    throw new UsageError(`${name} is not a twokey receipt; \`twokey runs show\` names that of a run that is DONE`);
  if (predicateType !== PREDICATE_TYPE) {
    const format = predicateType.slice(PREDICATE_FAMILY.length);
    throw new UsageError(`${name} is a receipt of format ${format}, and this twokey reads ${FORMAT}; upgrade twokey`);
  }
  const { data, error } = Receipt.safeParse(json);
  // A contract that matches its hash as written, and not as read, has parts that this release does not know.
  const isIntact = hashContract(predicate?.contract as Contract) === predicate?.contractHash;
  const known = Contract.safeParse(predicate?.contract).data;
  if (isIntact && (!known || hashContract(known) !== predicate?.contractHash))
    throw new UsageError(`${name} has a contract from a later release; upgrade twokey`);
  if (data) return data;
  const [issue] = error.issues;
  throw new UsageError(`${name} is damaged at ${issue?.path.join(".")}: ${issue?.message}; get a fresh copy`);
}

function parseJson(text: string, name: string): unknown {
  if (text.trim() === "") throw new UsageError(`${name} is empty; get a fresh copy of the receipt`);
  const excess = excessOfJson(text, MOST_VALUES);
  if (excess) throw new UsageError(`${name}:${excess.line}: ${excess.message}; check that it is the right file`);
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new UsageError(`${name} is cut short, or is not JSON (${cause}); get a fresh copy of the receipt`);
  }
}
