import {
  approvalsOf,
  type Baseline,
  type LadderResult,
  type ObjectId,
  openProposals,
  type Probe,
  settle,
} from "@twokey/core";
import { type Bench, ruleOutChance, runLadder } from "@twokey/verify";
import type { SecondKey } from "./second-key.ts";

interface Asking {
  baseline: Baseline;
  tree: ObjectId;
  probes?: readonly Probe[];
  arbiter?: Pick<SecondKey, "arbitrate">;
  /** A person allows all that is left open. */
  approve?: boolean;
}

/** The ladder, with leave sought for what it proposes: from the arbiter, and then from the person. */
export async function ladderWithLeave(
  bench: Bench,
  { baseline, tree, probes, arbiter, approve }: Asking,
): Promise<LadderResult> {
  let ladder = await runLadder(bench, baseline, tree, probes);
  const askable = openProposals(ladder).filter(({ personOnly }) => !personOnly);
  const given = arbiter && askable.length > 0 ? await arbiter.arbitrate(askable) : [];
  ladder = settle(ladder, given);
  if (ladder.mayBeFlaky && openProposals(ladder).length > 0) {
    const allowances = [...(bench.allowances ?? []), ...given];
    ladder = await ruleOutChance({ ...bench, allowances }, baseline, tree, { ladder, appended: probes });
  }
  return approve ? settle(ladder, approvalsOf(openProposals(ladder))) : ladder;
}
