import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { Project } from "@twokey/core/internal";
import { Git } from "./user-git.ts";

/** A linked git worktree with a branch of its own. */
export interface NamedWorktree {
  name: string;
  branch: string;
  path: string;
  /** The user's folder: the top of the checkout from which it was asked for. */
  origin: string;
}

export interface Registration {
  path: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  head?: string;
  isLocked: boolean;
}

export function branchOf(name: string): string {
  return `twokey/${name}`;
}

export function requireName(name: string): void {
  if (/^[A-Za-z0-9][\w.-]{0,63}$/.test(name) && !/\.\.|\.$|\.lock$/.test(name)) return;
  throw new UsageError(
    `${JSON.stringify(name.slice(0, 80))} cannot name a worktree; use up to 64 letters, digits, ".", "_" and "-", starting with a letter or digit, with no ".." and no "." or ".lock" at the end`,
  );
}

/** Every checkout of the repository, the main one first. */
export async function registrations(root: string): Promise<Registration[]> {
  const fields = await new Git(root).fields(["worktree", "list", "--porcelain", "-z"]);
  return fields
    .join("\0")
    .split("\0\0")
    .map((record) => {
      const lines = record.split("\0");
      const after = (label: string) => lines.find((line) => line.startsWith(label))?.slice(label.length);
      return {
        path: after("worktree ") ?? "",
        branch: after("branch refs/heads/"),
        head: after("HEAD ")?.replace(/^0+$/, "") || undefined,
        isLocked: after("locked") !== undefined,
      };
    });
}

/** The repository's other checkouts that lie inside the project, from its root. */
export async function worktreesWithin({ root, isRepository }: Project): Promise<string[]> {
  const all = isRepository ? await registrations(root) : [];
  return all.filter((one) => one.path.startsWith(`${root}/`)).map((one) => path.relative(root, one.path));
}

/** The main checkout of the project's repository, which is the same from each of its worktrees. */
export async function mainCheckoutOf({ root, isRepository }: Project): Promise<string> {
  if (isRepository) return (await registrations(root))[0]?.path ?? root;
  throw new UsageError(
    `named worktrees need a git repository, and ${root} is not part of one; run \`git init\` and commit`,
  );
}

export function isCheckout(folder: string): boolean {
  return fs.existsSync(path.join(folder, ".git"));
}

/** What there is of a worktree so far. Throws a `UsageError` if it can be neither made nor used. */
export async function inspectNamed(named: NamedWorktree): Promise<"checkout" | "branch" | "nothing"> {
  const git = new Git(named.origin);
  const [all, tip] = await Promise.all([registrations(named.origin), git.commitOf(`refs/heads/${named.branch}`)]);
  requireBranchFree(named, all);
  const own = all.find((one) => one.path === named.path);
  if (own && isCheckout(named.path)) return "checkout";
  if (own && (await looseCommits(git, own)) > 0) {
    throw new UsageError(
      `the folder of the worktree ${named.name} is gone, and it has commits that are on no branch; \`twokey worktree remove ${named.name} --force\` keeps them`,
    );
  }
  if (fs.existsSync(named.path) && fs.readdirSync(named.path).length > 0)
    throw new UsageError(`${named.path} is not a worktree of this repository; move it away, or use another name`);
  if (tip) return "branch";
  if (!(await git.commitOf("HEAD")))
    throw new UsageError(`a worktree starts from a commit, and ${named.origin} has none yet; commit first`);
  const refs = await git.line(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/twokey"]);
  const rival = refs.split("\n").find((ref) => ref === "twokey" || ref.startsWith(`${named.branch}/`));
  if (rival) throw new UsageError(`git cannot have ${named.branch} beside your branch ${rival}; rename that one`);
  return "nothing";
}

/** The commits on a detached HEAD that no branch or tag holds. */
export async function looseCommits(git: Git, { branch, head }: Registration): Promise<number> {
  if (branch || !head) return 0;
  return Number(await git.line(["rev-list", "--count", head, "--not", "--branches", "--tags", "--remotes"]));
}

export function requireBranchFree({ branch, path: own }: NamedWorktree, all: readonly Registration[]): void {
  const other = all.find((one) => one.branch === branch && one.path !== own);
  if (!other) return;
  const remedy = fs.existsSync(other.path) ? "switch to another branch there" : "run `git worktree prune`";
  throw new UsageError(`the branch ${branch} is checked out in ${other.path}; ${remedy}, or use another name`);
}
