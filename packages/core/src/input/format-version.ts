import * as z from "zod";
import { UsageError } from "./usage-error.ts";

const Versioned = z.object({ version: z.number() });

/** Parses a stored record of version 1. A later one may have any shape, so its version is looked at first. */
export function parseStored<Value>(schema: z.ZodType<Value>, text: string, name: string): Value {
  const json: unknown = JSON.parse(text);
  const version = Versioned.safeParse(json).data?.version ?? 1;
  if (version > 1) throw new UsageError(`${name} is of version ${version}, and this twokey reads 1; upgrade twokey`);
  return schema.parse(json);
}
