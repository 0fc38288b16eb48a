import * as z from "zod";
import { Sha256 } from "./ids.ts";

/**
 * What needs leave on a tree whose own tests are green: a protected test or file that no longer holds as it was sealed,
 * the check of a task that has landed, or a secret.
 */
export const Proposal = z.object({
  /** The same for one test on every tree. */
  id: Sha256,
  /** From the project's root. Empty for a test that no file could be found for. */
  path: z.string(),
  /** Absent when it is about the file as a whole. */
  test: z.string().optional(),
  failed: z.enum(["assertion", "did-not-load", "gone", "no-report"]).optional(),
  /**
   * The leave that it needs. `loosen` is a change that neither fails on the start tree's source nor keeps its
   * assertions, `set-aside` is for a test that failed at Seal and still does, and `add` for a secret.
   */
  how: z.enum(["change", "loosen", "remove", "set-aside", "add"]),
  /** The other protected files, such as snapshots and helpers, whose edits it may rest on. */
  via: z.array(z.string()),
  /** Why the arbiter cannot allow it. */
  personOnly: z
    .enum(["red-at-seal", "runner-unproven", "disarms", "other-checks", "new-files", "landed-task", "secret"])
    .optional(),
  /** Of `path` and `via` as they were delivered. */
  content: Sha256,
  /** Set by `settle`. `because` is the arbiter's quote from the goal. */
  allowed: z.object({ by: z.enum(["arbiter", "person"]), because: z.string().optional() }).optional(),
});
export type Proposal = z.infer<typeof Proposal>;

/** Leave for the proposal with this id. A person's covers only the content that they were shown. */
export const Allowance = z.discriminatedUnion("by", [
  z.object({ by: z.literal("arbiter"), id: Sha256, how: z.enum(["change", "remove"]), because: z.string() }),
  z.object({ by: z.literal("person"), id: Sha256, content: Sha256 }),
]);
export type Allowance = z.infer<typeof Allowance>;

/** The proposals of one file that were allowed in the same way. */
export interface Amendment {
  path: string;
  /** Empty when it is about the file as a whole. */
  tests: string[];
  how: Proposal["how"];
  by: Allowance["by"];
  because?: string;
}

export function covers(allowance: Allowance, proposal: Proposal): boolean {
  if (allowance.id !== proposal.id) return false;
  if (allowance.by === "person") return allowance.content === proposal.content;
  // A test that may go may as well stay in any form.
  return !proposal.personOnly && (allowance.how === "remove" || proposal.how === "change");
}

export function approvalsOf(proposals: readonly Proposal[]): Allowance[] {
  return proposals.map(({ id, content }) => ({ by: "person", id, content }));
}

export function amendmentsIn(proposals: readonly Proposal[]): Amendment[] {
  const groups = new Map<string, Amendment>();
  for (const { path, test, how, allowed } of proposals) {
    if (!allowed) continue;
    const key = JSON.stringify([path, how, allowed.by, allowed.because]);
    const group = groups.get(key) ?? { path, tests: [], how, ...allowed };
    if (test !== undefined && !group.tests.includes(test)) group.tests.push(test);
    groups.set(key, group);
  }
  return [...groups.values()];
}
