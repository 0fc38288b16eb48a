import * as z from "zod";

const PerMillion = z.number().nonnegative();

/** US dollars for a million tokens of each kind, by model. `default` is for the models that have no row. */
export const CostTable = z.record(
  z.string(),
  z.object({ input: PerMillion, output: PerMillion, cacheRead: PerMillion, cacheWrite: PerMillion }),
);
export type CostTable = z.infer<typeof CostTable>;
