import type { LadderResult, ObjectId } from "@twokey/core";
import type { Proposal } from "@twokey/core/internal";
import { findSecrets } from "@twokey/workspace/internal";
import { digest } from "../digest.ts";
import type { VerifyContext } from "../run/context.ts";
import { refusal } from "../run/execute.ts";

const MOST_NAMED = 20;

/** A change that adds a secret is red, so no reviewer is shown it. Only a person can allow it. */
export async function withSecretRung(
  context: VerifyContext,
  ladder: LadderResult,
  tree: ObjectId,
): Promise<LadderResult> {
  const { bar, secrets, start, ownBase = start.tree, isMerged } = context;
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

export function secretProposal({ path, id }: { path: string; id: ObjectId }): Proposal {
  return { id: digest(["secret", path]), path, how: "add", via: [], personOnly: "secret", content: digest(id) };
}
