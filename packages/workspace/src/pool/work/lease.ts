import path from "node:path";
import * as z from "zod";
import { readNote, writeNote } from "../../note.ts";
import { Carry } from "./carry.ts";
import { MovedLink } from "./moved-back.ts";

const Lease = z.object({
  version: z.literal(1),
  runId: z.string(),
  /** Who has the checkout, or had it last. */
  holder: z.string(),
  isOpen: z.boolean(),
  /** Absent until the checkout is fully set out. */
  contents: z.object({ tree: z.string(), links: z.array(MovedLink), carry: Carry.optional() }).optional(),
});
export type Lease = z.infer<typeof Lease>;

export function readLease(dir: string): Lease | undefined {
  return readNote(path.join(dir, "lease.json"), Lease);
}

export function writeLease(dir: string, lease: Lease): void {
  writeNote(path.join(dir, "lease.json"), lease);
}
