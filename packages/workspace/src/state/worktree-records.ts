import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
// As a namespace, so that the bundle of `runs list` leaves out the parts that it does not use.
import * as z from "zod";
import { writeAtomically } from "../write-atomically.ts";

const Named = z.object({
  version: z.literal(1),
  name: z.string(),
  branch: z.string(),
  path: z.string(),
  origin: z.string(),
});

/** In the project folder of a named worktree. It outlasts the checkout, as the runs do. */
export const CheckoutRecord = Named.extend({
  /** The repository's main checkout. */
  repository: z.string(),
  /** True until the checkout is whole. */
  isPartial: z.boolean(),
  /** The commit at which the branch was made for this checkout, and the snapshot of the user's folder then. */
  from: z.string().optional(),
  copied: z.string().optional(),
});
export type CheckoutRecord = z.infer<typeof CheckoutRecord>;

/** In the folder of a run whose result is to be committed. */
export const CommitRecord = Named.extend({
  /** Where the branch was when the run began. */
  base: z.string(),
  copied: z.string().optional(),
  /** The first release kept these here, and not in the log. */
  commit: z.string().optional(),
  error: z.string().optional(),
});
export type CommitRecord = z.infer<typeof CommitRecord>;

export function readRecord<Value>(folder: string, schema: z.ZodType<Value>): Value | undefined {
  const file = path.join(folder, "worktree.json");
  if (!fs.existsSync(file)) return undefined;
  try {
    return schema.parse(JSON.parse(fs.readFileSync(file, "utf8")));
  } catch {
    throw new UsageError(`${file} is damaged, or from a newer twokey; upgrade, or delete that file`);
  }
}

export function writeRecord(folder: string, record: CheckoutRecord | CommitRecord): Promise<void> {
  fs.mkdirSync(folder, { recursive: true });
  return writeAtomically(path.join(folder, "worktree.json"), JSON.stringify(record));
}
