import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Start } from "@twokey/core/internal";
import { ignoredKinds } from "../ignored-kinds.ts";
import { IgnoreRules, SealedRules } from "../worktree/ignore-rules.ts";
import type { Worktree } from "../worktree/worktree.ts";

/** The files that `tree` adds among the installed dependencies that the start tree ignores, where its runner lives. */
export async function plantedDependencies(
  { store, project }: Worktree,
  start: Start,
  tree: ObjectId,
): Promise<string[]> {
  const [files, changes] = await Promise.all([store.list(start.tree), store.changes(start.tree, tree)]);
  const kindOf = ignoredKinds(project.root, files.keys(), []);
  const added = changes.flatMap(({ path: file, before }) => (!before && kindOf(file) === "dependency" ? file : []));
  if (added.length === 0) return [];
  const rules: IgnoreRules = { ...(await store.getRecord(start.ignoreRules, IgnoreRules)), files: [] };
  for (const [file, entry] of files) {
    if (path.posix.basename(file) === ".gitignore") rules.files.push([file, (await store.readText(entry)) ?? ""]);
  }
  const kept = new Set(await new SealedRules(store, rules).withoutIgnored(added));
  return added.filter((file) => !kept.has(file));
}
