import * as z from "zod";
import { RungResult } from "./evidence.ts";
import { StopReason } from "./stop-reason.ts";

/** Why work that was done could not be used, and is done again. */
export const RetryReason = z.discriminatedUnion("code", [
  /** With the work of other tasks. */
  z.object({ code: z.literal("conflict"), paths: z.array(z.string()) }),
  /** With the user's own edits. */
  z.object({ code: z.literal("collision"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("red-after-merge"), rung: RungResult }),
  z.object({ code: z.literal("failed"), reason: StopReason }),
]);
export type RetryReason = z.infer<typeof RetryReason>;
