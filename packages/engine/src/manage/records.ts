import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import * as z from "zod";
import type { RunLocation } from "../state/layout.ts";

// What was done with a run's result. A log takes no event after DONE, so these are kept beside it.

const RECORDS = {
  undo: z.object({
    version: z.literal(1),
    /** The log's latest tree then. Once a resume has moved that on, the record is about other work. */
    applied: z.string(),
    /** The user's folder before the undo, and after it. */
    before: z.string(),
    after: z.string(),
    isUndone: z.boolean(),
  }),
  delivery: z.object({
    version: z.literal(1),
    wishes: z.object({ commit: z.boolean().optional(), pr: z.boolean().optional(), notify: z.string().optional() }),
    commit: z.string().optional(),
    branch: z.string().optional(),
    leftOut: z.array(z.string()).optional(),
    pullRequest: z.object({ url: z.string(), remote: z.string(), branch: z.string() }).optional(),
    error: z.string().optional(),
  }),
};

type Kind = keyof typeof RECORDS;
export type RecordOf<Name extends Kind> = z.infer<(typeof RECORDS)[Name]>;

export function readRunRecord<Name extends Kind>({ folder }: RunLocation, name: Name): RecordOf<Name> | undefined {
  const file = path.join(folder, `${name}.json`);
  if (!fs.existsSync(file)) return undefined;
  try {
    return RECORDS[name].parse(JSON.parse(fs.readFileSync(file, "utf8").trim())) as RecordOf<Name>;
  } catch {
    throw new UsageError(`${file} is damaged, or from a newer twokey; upgrade, or delete that file`);
  }
}

export function writeRunRecord<Name extends Kind>({ folder }: RunLocation, name: Name, record: RecordOf<Name>): void {
  const file = path.join(folder, `${name}.json`);
  fs.writeFileSync(`${file}.new`, JSON.stringify(record), { flush: true });
  fs.renameSync(`${file}.new`, file);
}
