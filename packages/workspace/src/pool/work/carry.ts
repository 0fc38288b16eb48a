import type { ObjectId } from "@twokey/core";
import * as z from "zod";
import { joinNul, withinAny } from "../../git/path-list.ts";
import { Git } from "../../git/user-git.ts";
import { importTree } from "../../history/import-tree.ts";
import { Repository, SUBMODULE_MODE } from "../../history/repository.ts";
import { mergeTrees } from "../../store/merge.ts";
import type { TreeEntry } from "../../store/store.ts";
import type { Source } from "../source.ts";

// In a worker's checkout, all that the user has not committed is a commit. So `git reset --hard`, `git clean` and
// `git stash` there take away the worker's own changes, and none of the user's.

/** That commit, and the user's HEAD below it. */
export const Carry = z.object({ commit: z.string(), head: z.string() });
export type Carry = z.infer<typeof Carry>;

const MESSAGE = "Work that was not committed yet\n";

/** Commits how a checkout that holds the files `wanted` differs from `head`, whose files are `held`. */
export async function commitCarry(
  root: string,
  { head, held, wanted }: { head: string } & Record<"held" | "wanted", ReadonlyMap<string, TreeEntry>>,
): Promise<Carry | undefined> {
  const isInSubmodule = withinAny([...held].flatMap(([file, { mode }]) => (mode === SUBMODULE_MODE ? file : [])));
  const differs = (file: string) =>
    held.get(file)?.id !== wanted.get(file)?.id || held.get(file)?.mode !== wanted.get(file)?.mode;
  const paths = [...new Set([...held.keys(), ...wanted.keys()])].filter(
    (file) => differs(file) && !isInSubmodule(file),
  );
  if (paths.length === 0) return undefined;

  const git = new Git(root);
  const update = (files: string[], ...flags: string[]) =>
    files.length > 0 && git.run(["update-index", "-z", ...flags, "--stdin"], { input: joinNul(files) });
  await update(
    paths.filter((file) => !wanted.has(file)),
    "--force-remove",
  );
  await update(
    paths.filter((file) => wanted.has(file)),
    "--add",
    "--replace",
  );
  const tree = await git.line(["write-tree"]);
  // Files may differ only by what git converts at checkout.
  if (head && tree === (await git.line(["rev-parse", "HEAD^{tree}"]))) return undefined;
  const commit = await git.commit(tree, head ? [head] : [], MESSAGE);
  await git.run(["update-ref", "HEAD", commit]);
  return { commit, head };
}

/** A snapshot of the checkout, with the user's work put back if the worker has moved HEAD away from its commit. */
export async function withCarry(
  { store, project }: Source,
  root: string,
  { commit, head }: Carry,
  { base, snapshot }: { base: ObjectId; snapshot: ObjectId },
): Promise<ObjectId> {
  const git = new Git(root, { GIT_DIR: ".git" });
  if (snapshot === base || !head || (await git.succeeds(["merge-base", "--is-ancestor", commit, "HEAD"])))
    return snapshot;
  const committed = await importTree(store, new Repository(project.root), { treeish: head, snapshot: base });
  return committed ? (await mergeTrees(store, { base: committed, ours: snapshot, theirs: base })).tree : snapshot;
}
