import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Start } from "@twokey/core/internal";
import { clonePaths, removePath } from "../copy.ts";
import { Folder } from "../folder.ts";
import { withinAny } from "../git/path-list.ts";
import { REPOSITORY_VARIABLES } from "../git/run-git.ts";
import { Git } from "../git/user-git.ts";
import { isCheckout, type NamedWorktree, registrations } from "../git/worktree-list.ts";
import { ignoredKinds } from "../ignored-kinds.ts";
import { chooseSupplies } from "../pool/choose-supplies.ts";
import { Relocation } from "../pool/relocation.ts";
import type { Store } from "../store/store.ts";
import { IgnoreRules } from "../worktree/ignore-rules.ts";
import { Worktree } from "../worktree/worktree.ts";

/** The commit from which the worktree's branch would go on. */
export async function tipOf({ origin, branch }: NamedWorktree, fallback = origin): Promise<string | undefined> {
  return (await new Git(origin).commitOf(`refs/heads/${branch}`)) ?? new Git(fallback).commitOf("HEAD");
}

/**
 * Makes the checkout. With `from`, it makes the branch there too, copies the user's folder as it is, and returns that
 * snapshot. Without, it checks out the branch that exists.
 */
export async function createNamed(named: NamedWorktree, store: Store, from?: string): Promise<ObjectId> {
  const [user, own] = [new Git(named.origin), new Git(named.path)];
  const start = await new Worktree({ root: named.origin, folder: "", isRepository: true }, store).captureStart();
  await discardNamed(named);
  if (from) await user.run(["update-ref", "-m", "twokey: created", `refs/heads/${named.branch}`, from, ""]);
  await user.run(["worktree", "add", "--quiet", "--no-checkout", named.path, named.branch]);
  await shareCryptKeys(user, own);
  await setOut(user, own, { isCopy: from !== undefined });
  if (from) {
    const files = await store.list(start.tree);
    await store.write(
      named.path,
      [...files].map(([file, after]) => ({ path: file, change: "added", after })),
    );
  }
  await supply(named, store, start);
  await own.run(["update-index", "-q", "--refresh"], { accept: [1] });
  return start.tree;
}

/** Deletes the checkout, whatever it holds, and git's record of it. With `from`, a branch that is still there goes too. */
export async function discardNamed(named: NamedWorktree, from?: string): Promise<void> {
  const user = new Git(named.origin);
  const isRegistered = (await registrations(named.origin)).some((one) => one.path === named.path);
  await removePath(named.path);
  if (isRegistered) await user.run(["worktree", "remove", "--force", "--force", named.path]);
  if (from) await user.succeeds(["update-ref", "-d", `refs/heads/${named.branch}`, from]);
}

/** The variables that lead to the user's folder, as they are for the worktree. One that is undefined must be unset. */
export function environmentFor({ origin, path: root }: NamedWorktree): Record<string, string | undefined> {
  const relocation = new Relocation(origin, root);
  const changed = Object.entries(process.env).flatMap(([name, value = ""]) => {
    if (REPOSITORY_VARIABLES.test(name)) return [[name, undefined]];
    const moved = /^(?:HOME|TWOKEY_HOME|PWD|OLDPWD|GIT_\w+)$/.test(name) ? value : relocation.text(value);
    return moved === value ? [] : [[name, moved]];
  });
  return Object.fromEntries(changed);
}

export function leadsToOrigin({ origin, path: root }: NamedWorktree, text: string): boolean {
  return new Relocation(origin, root).text(text) !== text;
}

/** Fills the index, and clones each submodule from the user's own. The files of a copy are left to the caller. */
async function setOut(user: Git, own: Git, { isCopy }: { isCopy: boolean }): Promise<void> {
  await own.run(["read-tree", "--reset", ...(isCopy ? [] : ["-u"]), "HEAD"]);
  // Otherwise a sparse checkout would read as deletions, and a private edit as work to commit.
  if (isCopy) await own.hide(await user.hidden());
  else if (await own.line(["ls-files", ":(attr:filter=lfs)"])) await own.succeeds(["lfs", "checkout"]);
  for (const [folder, recorded] of await own.submodules()) {
    const [source, clone] = [new Git(path.join(user.root, folder)), new Git(path.join(own.root, folder))];
    fs.mkdirSync(clone.root, { recursive: true });
    const head = isCheckout(source.root) && (await source.commitOf(isCopy ? "HEAD" : recorded));
    if (!head) continue;
    await own.run(["clone", "--quiet", "--no-checkout", "--template=", "--origin=origin", source.root, clone.root]);
    await clone.run(["update-ref", "--no-deref", "HEAD", head]);
    // Marks the commit as one that the user has, so that only later ones count as unsaved.
    await clone.run(["update-ref", "refs/remotes/twokey/start", head]);
    const url = await source.line(["config", "remote.origin.url"], { accept: [1] });
    if (url) await clone.run(["config", "remote.origin.url", url]);
    await setOut(source, clone, { isCopy });
  }
}

async function supply({ origin, path: root }: NamedWorktree, store: Store, start: Start): Promise<void> {
  const { present, emptyFolders } = await store.getRecord(start.ignoreRules, IgnoreRules);
  const kindOf = ignoredKinds(origin, (await store.list(start.tree)).keys(), []);
  const { wanted } = await chooseSupplies({
    store,
    project: { root: origin, folder: "", isRepository: true },
    present,
    kindOf,
    allowOutput: true,
  });
  const folder = new Folder(root);
  const free = wanted.filter((entry) => !folder.stat(entry) && folder.blocker(entry) === undefined);
  await clonePaths(free, { from: origin, to: root });
  const relocation = new Relocation(origin, root);
  for (const entry of free) relocation.tree(entry);
  for (const entry of emptyFolders) if (kindOf(entry) === "setting") folder.makeParents(`${entry}_`);

  // An older branch may not ignore a secret that the user's does, and would have it committed.
  const isSetting = withinAny(free.filter((entry) => kindOf(`${entry}/`) !== "dependency"));
  const exposed = await new Git(root).fields(["ls-files", "-z", "--others", "--exclude-standard"]);
  for (const file of exposed.filter(isSetting)) folder.removeFile(file);
}

/** git-crypt looks for its keys in each worktree's own git directory. */
async function shareCryptKeys(user: Git, own: Git): Promise<void> {
  const keysOf = async (git: Git) => path.join(await git.line(["rev-parse", "--absolute-git-dir"]), "git-crypt");
  const keys = await keysOf(user);
  if (fs.existsSync(keys)) fs.symlinkSync(keys, await keysOf(own));
}
