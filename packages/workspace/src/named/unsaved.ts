import fs from "node:fs";
import path from "node:path";
import { Git } from "../git/user-git.ts";
import { isCheckout, looseCommits, type NamedWorktree, type Registration } from "../git/worktree-list.ts";

/** What would be lost with a checkout. */
export interface Unsaved {
  /** Uncommitted and untracked paths, and submodules with commits of their own. */
  paths: string[];
  /** Commits on a detached HEAD that no branch or tag holds. */
  commits: number;
}

export async function unsavedIn(named: NamedWorktree, registration: Registration): Promise<Unsaved> {
  return {
    paths: isCheckout(named.path) ? await unsavedPaths(new Git(named.path)) : [],
    commits: await looseCommits(new Git(named.origin), registration),
  };
}

/** The commits of the branch that the user's HEAD lacks. */
export async function commitsAhead({ origin, branch }: NamedWorktree): Promise<number> {
  const args = ["rev-list", "--count", "--ignore-missing", `refs/heads/${branch}`, "--not", "HEAD", "--"];
  return Number(await new Git(origin).line(args));
}

/**
 * Keeps a checkout's unsaved work as a commit under `ref`. A commit cannot hold a repository, so those among the unsaved
 * paths are moved into `aside`, and their new places are returned.
 */
export async function rescue(
  named: NamedWorktree,
  { head }: Registration,
  { ref, aside }: { ref: string; aside: string },
): Promise<string[]> {
  const user = new Git(named.origin);
  if (!isCheckout(named.path)) {
    if (head) await user.run(["update-ref", ref, head]);
    return [];
  }
  const own = new Git(named.path);
  const unsaved = await unsavedPaths(own);
  const index = path.join(await own.line(["rev-parse", "--absolute-git-dir"]), "index");
  const draft = new Git(named.path, { GIT_INDEX_FILE: `${index}.rescue` });
  if (fs.existsSync(index)) fs.copyFileSync(index, `${index}.rescue`);
  const parents = head ? [head] : [];
  const staged = await draft.line(["write-tree"]).catch(() => undefined);
  const nested = unsaved.filter((entry) => isCheckout(path.join(named.path, entry)));
  await draft.run(["add", "--all", "--", ".", ...nested.map((entry) => `:(exclude,literal)${entry}`)]);
  const tree = await draft.line(["write-tree"]);
  if (staged && staged !== tree && !(await own.succeeds(["diff-index", "--cached", "--quiet", "HEAD"])))
    parents.push(await own.commit(staged, parents, `Keep the index of the worktree ${named.name}\n`));
  await user.run([
    "update-ref",
    ref,
    await own.commit(tree, parents, `Keep unsaved work of the worktree ${named.name}\n`),
  ]);
  return nested.map((entry) => {
    const place = path.resolve(aside, entry);
    fs.mkdirSync(path.dirname(place), { recursive: true });
    fs.renameSync(path.join(named.path, entry), place);
    return place;
  });
}

async function unsavedPaths(own: Git): Promise<string[]> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"];
  const paths = new Set((await own.fields(status)).map((row) => row.slice(3)));
  for (const folder of (await own.submodules()).keys()) {
    const inner = new Git(path.join(own.root, folder));
    if (isCheckout(inner.root) && (await inner.line(["rev-list", "-1", "--all", "--not", "--remotes", "--tags"])))
      paths.add(folder);
  }
  return [...paths];
}
