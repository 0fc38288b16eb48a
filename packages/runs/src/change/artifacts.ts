import path from "node:path";
import type { ObjectId, RunState } from "@twokey/core";
import { checksOf, mainOf } from "@twokey/core/internal";
import type { Store } from "@twokey/workspace";
import { IgnoreRules, SealedRules } from "@twokey/workspace/internal";

/** A contract's artifact at an ignored path reaches the user's folder, but belongs in no commit. */
export async function withoutIgnoredArtifacts(store: Store, state: RunState, tree: ObjectId): Promise<ObjectId> {
  const { contract, seal } = mainOf(state) ?? {};
  const targets = (contract ? checksOf(contract, "artifact") : []).map((one) =>
    path.posix.join(state.project.folder, one.path),
  );
  if (!seal || targets.length === 0) return tree;
  const added = (await store.changes(seal.start.tree, tree)).flatMap(({ path: file, before }) =>
    !before && targets.some((target) => `${file}/`.startsWith(`${target}/`)) ? file : [],
  );
  const rules = new SealedRules(store, await store.getRecord(seal.start.ignoreRules, IgnoreRules));
  const kept = new Set(await rules.withoutIgnored(added));
  return store.patch(tree, new Map(added.flatMap((file) => (kept.has(file) ? [] : [[file, undefined]]))));
}
