import { z } from "zod";

export const Check = z.object({ kind: z.literal("command"), run: z.string().min(1) });
export type Check = z.infer<typeof Check>;

export const Gate = z.object({ name: z.string().min(1) });
export type Gate = z.infer<typeof Gate>;

/** The bar that a task must meet, in the form that is hashed at Seal. */
export const Contract = z.object({
  version: z.literal(1),
  goal: z.string().min(1),
  checks: z.array(Check).min(1),
  setup: z.string().optional(),
  build: z.string().optional(),
  protect: z.array(z.string()),
  unprotect: z.array(z.string()),
  /** Variables that reach the checks although they look like secrets. */
  env: z.array(z.string()),
  inPlace: z.boolean(),
  gates: z.array(Gate).min(1),
});
export type Contract = z.infer<typeof Contract>;

const Texts = z.array(z.string()).readonly();

/** A contract as a person gives it. An unknown key is refused: a misspelt one would lower the bar unseen. */
export const ContractSource = z.strictObject({
  goal: z.string(),
  /** Shell commands that must exit 0, in order. */
  checks: Texts,
  setup: z.string().optional(),
  build: z.string().optional(),
  /** Globs, relative to the folder in which the checks run. */
  protect: Texts.optional(),
  unprotect: Texts.optional(),
  env: Texts.optional(),
  inPlace: z.boolean().optional(),
});
export type ContractSource = z.infer<typeof ContractSource>;
