import * as z from "zod";
import { Finding, RungResult } from "./evidence.ts";

/** Why a draft of a contract is not fit to be sealed. */
export const Objection = z.discriminatedUnion("code", [
  /** The reply holds no contract, or one that is malformed. */
  z.object({ code: z.literal("invalid"), detail: z.string() }),
  z.object({ code: z.literal("replaces-files"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("not-only-checks"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("fetches"), command: z.string() }),
  z.object({ code: z.literal("cannot-start"), rung: RungResult }),
  /** The project's own linter or formatter refuses the contract's files, which no worker may mend. */
  z.object({ code: z.literal("fails-lint"), paths: z.array(z.string()), rung: RungResult }),
  /** `where` is a command or a file of the contract's. */
  z.object({ code: z.literal("filters-tests"), where: z.string() }),
  z.object({ code: z.literal("already-green") }),
  z.object({ code: z.literal("idle-tests"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("criticised"), findings: z.array(Finding) }),
  /** It names the rung and no more: output could carry the reference solution into the contract. */
  z.object({ code: z.literal("unsolved"), command: z.string() }),
]);
export type Objection = z.infer<typeof Objection>;
