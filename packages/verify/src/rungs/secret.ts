import type { LadderResult, ObjectId } from "@twokey/core";
import { findSecrets } from "@twokey/workspace";
import { secretProposal } from "../amendments/proposal.ts";
import type { Bench } from "../bench.ts";
import { refusal } from "./command.ts";

const MOST_NAMED = 20;

/** A change that adds a secret is red, so no reviewer is shown it. Only a person can allow it. */
export async function withSecretRung(bench: Bench, ladder: LadderResult, tree: ObjectId): Promise<LadderResult> {
  const { bar, secrets, start, ownBase = start.tree, isMerged } = bench;
  const added = secrets && !isMerged ? await findSecrets(bar.files.store, secrets, { from: ownBase, to: tree }) : [];
  if (added.length === 0) return ladder;
  const places = added.slice(0, MOST_NAMED).map(({ path, line, what }) => `${path}${line ? `:${line}` : ""} (${what})`);
  const rung = refusal({ kind: "secret", command: "secrets", against: "delivered" }, { code: "secret-added", places });
  return {
    ...ladder,
    rungs: [...ladder.rungs, rung],
    proposals: [...(ladder.proposals ?? []), ...added.map(secretProposal)],
  };
}
