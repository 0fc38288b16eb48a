import type { LadderResult, ObjectId } from "@twokey/core";
import { type Allowance, approvalsOf, type Baseline, openProposals, type Probe, settle } from "@twokey/core/internal";
import { readEdits } from "../amendments/edits.ts";
import { setAsideId } from "../amendments/proposal.ts";
import { prepareClimb, ruleOutChance, runLadder } from "../ladder/ladder.ts";
import { outcomesAtSeal } from "../outcomes/check-run.ts";
import { failuresOf } from "../outcomes/known-failures.ts";
import type { TestName } from "../outcomes/outcomes.ts";
import type { VerifyContext } from "../run/context.ts";
import type { ChangeReviewers } from "./reviewers.ts";

interface Asking {
  baseline: Baseline;
  tree: ObjectId;
  probes?: readonly Probe[];
  arbiter?: Pick<ChangeReviewers, "arbitrate">;
  /** A person allows all that is left open. */
  approve?: boolean;
  leavesOldFailures?: boolean;
}

/** The ladder, with leave sought for what it proposes: from the arbiter, and then from the person. */
export async function ladderWithAllowances(
  sealed: VerifyContext,
  { baseline, tree, probes, arbiter, approve, leavesOldFailures }: Asking,
): Promise<LadderResult> {
  const old = leavesOldFailures ? await oldFailures(sealed, baseline, tree) : [];
  // The ladder goes on past a test whose id has leave, for whatever content. That is settled below.
  const context = {
    ...sealed,
    allowances: [...(sealed.allowances ?? []), ...old.map((id): Allowance => ({ by: "person", id, content: id }))],
  };
  let ladder = await runLadder(context, baseline, tree, probes);
  const askable = openProposals(ladder).filter(({ personOnly }) => !personOnly);
  const given = arbiter && askable.length > 0 ? await arbiter.arbitrate(askable) : [];
  ladder = settle(ladder, given);
  if (ladder.mayBeFlaky && openProposals(ladder).length > 0) {
    const allowances = [...(context.allowances ?? []), ...given];
    ladder = await ruleOutChance({ ...context, allowances }, baseline, tree, { ladder, appended: probes });
  }
  return settle(
    ladder,
    approvalsOf(openProposals(ladder).filter(({ id, how }) => approve || (how === "set-aside" && old.includes(id)))),
  );
}

/** The ids under which the tests would be set aside that failed at the start, and that the change has not edited. */
async function oldFailures(context: VerifyContext, baseline: Baseline, tree: ObjectId): Promise<string[]> {
  const { climb, protectedEdits } = await prepareClimb(context, baseline, tree);
  const { files } = await readEdits(climb.bar, climb.changes, protectedEdits);
  const isEdited = ({ title }: TestName) =>
    [...files.values()].some((file) => file.before.titled(title).length > 0 && file.affects(title));
  const failures = (await outcomesAtSeal(climb.bar, baseline, climb.expectations)).flatMap(failuresOf);
  return failures.filter((test) => !isEdited(test)).map(({ name }) => setAsideId(name));
}
