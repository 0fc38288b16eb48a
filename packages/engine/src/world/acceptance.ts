import type { LadderResult, ObjectId } from "@twokey/core";
import { firstNotGreen } from "@twokey/core/internal";
import { readBar } from "@twokey/verify";
import { withFrozenFiles } from "@twokey/verify/internal";
import { landedFiles } from "@twokey/wave/internal";
import type { RunContext } from "../context/context.ts";
import type { SealedTask } from "../context/ports.ts";
import { climb } from "./checks.ts";
import { redOf, withLandedChecks } from "./landed-checks.ts";

/** Acceptance's own ladder, and then what the tasks that have landed add to its bar. */
export async function climbAcceptance(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  signal: AbortSignal,
): Promise<LadderResult> {
  const ladder = await withLandedTests(run, sealed, tree, signal);
  return firstNotGreen(ladder) && !ladder.proposals ? ladder : withLandedChecks(run, ladder, tree, signal);
}

/**
 * Acceptance was sealed before any task ran, so its bar does not hold the tests that they have added. If one has been
 * changed since it landed, the checks run once more with it as it was.
 */
async function withLandedTests(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  signal: AbortSignal,
): Promise<LadderResult> {
  const ladder = await climb(run, sealed, tree, { signal });
  if (firstNotGreen(ladder) && !ladder.proposals) return ladder;
  const { store, project } = run.worktree;
  const { added } = await landedFiles(run);
  const asLanded = await store.patch(tree, added);
  if (asLanded === tree) return ladder;
  const bar = await readBar(sealed.task.contract, project, store, asLanded);
  const frozen = await withFrozenFiles(bar, tree, await store.changes(asLanded, tree), new Set());
  if (frozen === tree) return ladder;

  const edited = (await store.changes(frozen, tree)).map(({ path }) => path);
  const protectedEdits = [...new Set([...ladder.protectedEdits, ...edited])].sort();
  const again = await climb(run, sealed, frozen, { signal, isMerged: true });
  const red = redOf(again, ladder);
  if (!red) return { ...ladder, protectedEdits };
  const green = ladder.rungs.filter(({ status }) => status === "pass");
  return { ...ladder, protectedEdits, proposals: undefined, rungs: [...green, { ...red, against: "sealed" }] };
}
