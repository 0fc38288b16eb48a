import * as z from "zod";

/** What is to be done with a run's result. `pr` implies `commit`. `notify` is only kept, for the host to run. */
export const DeliveryOptions = z.object({
  commit: z.boolean().optional(),
  pr: z.boolean().optional(),
  /** The commit goes on this new branch, and the user's folder is left as it is. */
  branch: z.string().optional(),
  /** The user agrees that the pull request carries the commits that they had not pushed at Seal. */
  withUnpushed: z.boolean().optional(),
  notify: z.string().optional(),
});
export type DeliveryOptions = z.infer<typeof DeliveryOptions>;
