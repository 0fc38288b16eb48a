import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { joinNul } from "../git/path-list.ts";
import { type CommitPlan, messageOf, RUN_TRAILER } from "../named/commit.ts";
import { Git } from "../named/git.ts";
import { stageSnapshot } from "../named/stage.ts";
import type { Store } from "../store/store.ts";

export type ChangeCommit =
  /** `branch` is undefined on a detached HEAD. In the files `leftOut`, the commit differs from the later snapshot. */
  | { commit: string; branch: string | undefined; leftOut: string[] }
  /** In these files the change builds on what the user has not committed, or collides with what they have staged. */
  | { entangled: string[] };

const UNDER_WAY = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/**
 * Commits the difference between two snapshots onto the user's HEAD, once however often it is asked. No file is
 * written, and the index gains that difference alone, so what was staged or uncommitted still is.
 */
export async function commitChange(
  root: string,
  store: Store,
  plan: Pick<CommitPlan, "runId" | "goal" | "summary" | "contractHash"> & { from: ObjectId; to: ObjectId },
): Promise<ChangeCommit> {
  const user = new Git(root);
  const head = await user.commitOf("HEAD");
  const branch = (await user.line(["symbolic-ref", "--quiet", "HEAD"], { accept: [1] })).slice("refs/heads/".length);
  const made = head && (await user.line(["rev-list", "-1", `--grep=^${RUN_TRAILER}: ${plan.runId}$`, head]));
  const describe = async (commit: string) => {
    const whole = await stageSnapshot(user, store, { parent: commit, snapshot: plan.to });
    const leftOut = await user.fields(["diff-tree", "-r", "-z", "--no-renames", "--name-only", commit, whole]);
    return { commit, branch: branch || undefined, leftOut };
  };
  if (made) return describe(made);
  const gitDir = await user.line(["rev-parse", "--absolute-git-dir"]);
  for (const [mark, what] of Object.entries(UNDER_WAY))
    if (fs.existsSync(path.join(gitDir, mark))) throw new Error(`a ${what} is under way; finish it first`);

  const parent = head ? await user.line(["rev-parse", `${head}^{tree}`]) : await user.line(["mktree"], { input: "" });
  const before = await stageSnapshot(user, store, { parent, snapshot: plan.from, since: plan.to });
  const after = await stageSnapshot(user, store, { parent, snapshot: plan.to, since: plan.from });
  const committed = await merge(user, { base: before, ours: parent, theirs: after });
  if (committed.conflicts.length > 0) return { entangled: committed.conflicts };
  const index = await user.line(["write-tree"]);
  const staged = await restage(user, { index, parent, committed: committed.tree, before, after });
  if (staged.conflicts.length > 0) return { entangled: staged.conflicts };

  const commit = await user.commit(committed.tree, head ? [head] : [], messageOf(plan));
  // The index goes first: after a crash between the two, the change is merely staged.
  await moveIndex(user, index, staged.tree);
  try {
    await user.run(["update-ref", "--create-reflog", "-m", `twokey: run ${plan.runId}`, "HEAD", commit, head ?? ""]);
  } catch (error) {
    await moveIndex(user, staged.tree, index);
    throw error;
  }
  await user.succeeds(["update-index", "-q", "--refresh"]);
  return describe(commit);
}

/** The index with the change in it. It may hold the whole of a changed file already, if the agent ran `git add`. */
async function restage(user: Git, trees: Record<"index" | "parent" | "committed" | "before" | "after", string>) {
  const { index, parent, committed, before, after } = trees;
  const ontoHead = await merge(user, { base: parent, ours: index, theirs: committed });
  return ontoHead.conflicts.length === 0 ? ontoHead : merge(user, { base: before, ours: index, theirs: after });
}

async function merge(
  user: Git,
  { base, ours, theirs }: Record<"base" | "ours" | "theirs", string>,
): Promise<{ tree: string; conflicts: string[] }> {
  if (base === ours) return { tree: theirs, conflicts: [] };
  if (base === theirs || ours === theirs) return { tree: ours, conflicts: [] };
  const root = await user.commit(base, [], "base");
  const tips = [await user.commit(ours, [root], "ours"), await user.commit(theirs, [root], "theirs")];
  const flags = ["--write-tree", "-z", "--name-only", "--no-messages"];
  const args = ["-c", "merge.directoryRenames=false", "merge-tree", ...flags, ...tips];
  const [tree = "", ...conflicts] = await user.fields(args, { accept: [1] });
  return { tree, conflicts: conflicts.filter(Boolean) };
}

/** Touches only the entries that differ, so flags and intents to add stay on the others. */
async function moveIndex(user: Git, from: string, to: string): Promise<void> {
  const fields = await user.fields(["diff-tree", "-r", "-z", "--no-renames", from, to]);
  const rows = fields.flatMap((summary, at) => {
    const [, mode, , id] = summary.split(" ");
    return at % 2 === 0 ? `${mode} ${id}\t${fields[at + 1]}` : [];
  });
  if (rows.length > 0) await user.run(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
}
