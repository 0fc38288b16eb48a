import fs from "node:fs";
import type * as z from "zod";

/** A note saves work and can be done without, so one that is missing or damaged reads as none. */
export function readNote<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(fs.readFileSync(file, "utf8")), { jitless: true });
  } catch {
    return undefined;
  }
}

/** A killed process leaves the old note or the new one. It is not flushed to disk. */
export function writeNote(file: string, value: unknown): void {
  const draft = `${file}.${process.pid}.draft`;
  fs.writeFileSync(draft, JSON.stringify(value));
  fs.renameSync(draft, file);
}
