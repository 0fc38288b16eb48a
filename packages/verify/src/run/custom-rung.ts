import * as z from "zod";

/** Judges the tree that is set out in `cwd`. `message` is the worker's feedback. To throw is to give no verdict. */
export type CustomRung = (request: {
  cwd: string;
  /** What the contract gives it. */
  with: Readonly<Record<string, string>>;
  signal: AbortSignal;
}) => Promise<Verdict> | Verdict;

export const Verdict = z.object({ status: z.enum(["pass", "fail"]), message: z.string().optional() });
export type Verdict = z.infer<typeof Verdict>;
