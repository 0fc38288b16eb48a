import type { LadderResult, ObjectId } from "@twokey/core";
import { approvalsOf, type Baseline, openProposals, type Probe, settle } from "@twokey/core/internal";
import { ruleOutChance, runLadder } from "../ladder/ladder.ts";
import type { VerifyContext } from "../run/context.ts";
import type { ChangeReviewers } from "./reviewers.ts";

interface Asking {
  baseline: Baseline;
  tree: ObjectId;
  probes?: readonly Probe[];
  arbiter?: Pick<ChangeReviewers, "arbitrate">;
  /** A person allows all that is left open. */
  approve?: boolean;
}

/** The ladder, with leave sought for what it proposes: from the arbiter, and then from the person. */
export async function ladderWithAllowances(
  context: VerifyContext,
  { baseline, tree, probes, arbiter, approve }: Asking,
): Promise<LadderResult> {
  let ladder = await runLadder(context, baseline, tree, probes);
  const askable = openProposals(ladder).filter(({ personOnly }) => !personOnly);
  const given = arbiter && askable.length > 0 ? await arbiter.arbitrate(askable) : [];
  ladder = settle(ladder, given);
  if (ladder.mayBeFlaky && openProposals(ladder).length > 0) {
    const allowances = [...(context.allowances ?? []), ...given];
    ladder = await ruleOutChance({ ...context, allowances }, baseline, tree, { ladder, appended: probes });
  }
  return approve ? settle(ladder, approvalsOf(openProposals(ladder))) : ladder;
}
