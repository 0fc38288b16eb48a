import type { Precedent } from "@twokey/core/internal";
import { bullets } from "./bullets.ts";
import type { Fence } from "./fence.ts";

/** The section of a prompt that tells of the earlier run, if there was one. */
export function precedentBrief(precedent: Precedent | undefined, fence: Fence): string | undefined {
  if (!precedent) return undefined;
  const { goal, outcome, checks, remarks, diff } = precedent;
  return [
    "# The run before this one",
    `It is background: only the goal above is to be met now, without undoing this. Its goal was:\n\n${goal}`,
    fence.around("how it ended", outcome),
    checks.length > 0 && fence.around("its checks", bullets(checks)),
    remarks.length > 0 && fence.around("what was said of it", bullets(remarks)),
    diff !== "" && fence.around("what it changed", diff),
  ]
    .filter(Boolean)
    .join("\n\n");
}
