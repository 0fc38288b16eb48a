import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Head } from "@twokey/core/internal";
import { joinNul } from "../git/path-list.ts";
import { Git } from "../git/user-git.ts";
import { registrations } from "../git/worktree-list.ts";
import type { Store } from "../store/store.ts";
import { type CommitPlan, messageOf, RUN_TRAILER } from "./named-commit.ts";
import { Repository } from "./repository.ts";
import { stageSnapshot } from "./stage.ts";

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

type ChangePlan = Pick<CommitPlan, "runId" | "goal" | "summary" | "contractHash"> & { from: ObjectId; to: ObjectId };

/**
 * Commits the difference between two snapshots to the branch of `head`, by default the one that is checked out, once
 * however often it is asked. No file is written. If the branch is checked out, the index gains that difference alone, so
 * what was staged or uncommitted still is.
 */
export async function commitChange(
  root: string,
  store: Store,
  plan: ChangePlan & { head?: Head },
): Promise<ChangeCommit> {
  const user = new Git(root);
  const now = await new Repository(root).head();
  const { branch } = plan.head ?? now;
  const isCheckedOut = branch === now.branch;
  if (!branch && !isCheckedOut) throw new Error(`the run began on a detached HEAD, and you are on ${now.branch} now`);
  const ref = branch ? `refs/heads/${branch}` : "HEAD";
  const tip = await user.commitOf(ref);
  if (!tip && !isCheckedOut) throw new Error(`the branch ${branch}, on which the run began, is gone`);
  const describe = async (commit: string) => ({ commit, branch, leftOut: await leftOutOf(user, store, commit, plan) });
  const made = tip && (await user.line(["rev-list", "-1", `--grep=^${RUN_TRAILER}: ${plan.runId}$`, tip]));
  if (made) return describe(made);
  await requireAtRest(user, isCheckedOut ? undefined : branch);

  const trees = await treesOn(user, store, tip, plan);
  if ("entangled" in trees) return trees;
  const index = isCheckedOut ? await user.line(["write-tree", "--missing-ok"]) : undefined;
  const staged = index && (await restage(user, { ...trees, index }));
  if (staged && staged.conflicts.length > 0) return { entangled: staged.conflicts };

  const commit = await user.commit(trees.committed, tip ? [tip] : [], messageOf(plan));
  // The index goes first: after a crash between the two, the change is merely staged.
  if (staged) await moveIndex(user, index, staged.tree);
  try {
    const moved = isCheckedOut ? "HEAD" : ref;
    await user.run(["update-ref", "--create-reflog", "-m", `twokey: run ${plan.runId}`, moved, commit, tip ?? ""]);
  } catch (error) {
    if (staged) await moveIndex(user, staged.tree, index);
    throw error;
  }
  if (staged) await user.succeeds(["update-index", "-q", "--refresh"]);
  return describe(commit);
}

/** Commits the change on `parent`, as a new branch. A name that is taken by other work gets a number after it. */
export async function commitToNewBranch(
  root: string,
  store: Store,
  plan: ChangePlan & { parent: string | undefined; branch: string },
): Promise<ChangeCommit> {
  const user = new Git(root);
  for (let number = 1; ; number += 1) {
    const branch = number === 1 ? plan.branch : `${plan.branch}-${number}`;
    const ref = `refs/heads/${branch}`;
    const tip = await user.commitOf(ref);
    let commit = tip && (await user.line(["rev-list", "-1", `--grep=^${RUN_TRAILER}: ${plan.runId}$`, tip]));
    if (!tip) {
      const trees = await treesOn(user, store, plan.parent, plan);
      if ("entangled" in trees) return trees;
      commit = await user.commit(trees.committed, plan.parent ? [plan.parent] : [], messageOf(plan));
      await user.run(["update-ref", "--create-reflog", "-m", `twokey: run ${plan.runId}`, ref, commit, ""]);
    }
    if (commit) return { commit, branch, leftOut: await leftOutOf(user, store, commit, plan) };
  }
}

async function leftOutOf(user: Git, store: Store, commit: string, { to }: ChangePlan): Promise<string[]> {
  const whole = await stageSnapshot(user, store, { parent: commit, snapshot: to });
  return user.fields(["diff-tree", "-r", "-z", "--no-renames", "--name-only", commit, whole]);
}

/** The same commit as `like`, made on `parent` in its place, and the same each time. No ref moves. */
export async function commitOnto(
  root: string,
  store: Store,
  plan: ChangePlan & { parent: string | undefined; like: string },
): Promise<{ commit: string } | { entangled: string[] }> {
  const date = await new Git(root).line(["log", "-1", "--no-show-signature", "--format=%cI", plan.like]);
  const user = new Git(root, { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  const trees = await treesOn(user, store, plan.parent, plan);
  if ("entangled" in trees) return trees;
  return { commit: await user.commit(trees.committed, plan.parent ? [plan.parent] : [], messageOf(plan)) };
}

/** `other` is the branch that is about to move, if it is not the one that is checked out here. */
async function requireAtRest(user: Git, other: string | undefined): Promise<void> {
  const gitDir = await user.line(["rev-parse", "--absolute-git-dir"]);
  for (const [mark, what] of Object.entries(UNDER_WAY))
    if (fs.existsSync(path.join(gitDir, mark))) throw new Error(`a ${what} is under way; finish it first`);
  const elsewhere = other && (await registrations(user.root)).find(({ branch }) => branch === other);
  if (elsewhere) throw new Error(`${other} is checked out in ${elsewhere.path}; switch to another branch there`);
}

/** The tree of `commit`, that with the change, and both snapshots as git would stage them. */
async function treesOn(
  user: Git,
  store: Store,
  commit: string | undefined,
  { from, to }: ChangePlan,
): Promise<Record<"parent" | "committed" | "before" | "after", string> | { entangled: string[] }> {
  const parent = commit
    ? await user.line(["rev-parse", `${commit}^{tree}`])
    : await user.line(["mktree"], { input: "" });
  const before = await stageSnapshot(user, store, { parent, snapshot: from, since: to });
  const after = await stageSnapshot(user, store, { parent, snapshot: to, since: from });
  const { tree: committed, conflicts } = await merge(user, { base: before, ours: parent, theirs: after });
  return conflicts.length > 0 ? { entangled: conflicts } : { parent, committed, before, after };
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

/** Touches only the entries that differ, so intents to add stay on the others, and gives those their flags back. */
async function moveIndex(user: Git, from: string, to: string): Promise<void> {
  const fields = await user.fields(["diff-tree", "-r", "-z", "--no-renames", from, to]);
  const rows = fields.flatMap((summary, at) => {
    const [, mode, , id] = summary.split(" ");
    return at % 2 === 0 ? `${mode} ${id}\t${fields[at + 1]}` : [];
  });
  if (rows.length === 0) return;
  const hidden = await user.hidden();
  await user.run(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
  await user.hide(hidden);
}
