import { UsageError } from "@twokey/core";
import { listOf } from "@twokey/core/internal";
import { findProgram } from "@twokey/process";
import { named } from "@twokey/workspace";
import { call } from "../call.ts";

const PULL_URL = /https?:\/\/\S+\/pull\/\d+/;

interface Proposal {
  root: string;
  remote: string;
  commit: string;
  /** Ours, on the remote. */
  branch: string;
  /** The default is the branch that `root` is on. One that the remote lacks leaves the choice to `gh`. */
  base: string | undefined;
  body: string;
  signal?: AbortSignal;
}

/** The remote that git would push a branch to, by default the current one. Throws a `UsageError` without it or `gh`. */
export async function findForge(root: string, branch?: string): Promise<{ remote: string }> {
  if (!findProgram("gh", { cwd: root, path: process.env.PATH }))
    throw new UsageError("--pr needs GitHub's `gh`, which is not on PATH; install it, or use --commit");
  const git = async (...args: string[]) => (await call(root, "git", args)).stdout;
  const [current, remotes] = [
    branch ?? (await git("branch", "--show-current")),
    (await git("remote")).split("\n").filter(Boolean),
  ];
  const keys = [`branch.${current}.pushRemote`, "remote.pushDefault", `branch.${current}.remote`];
  const chosen = [...(await Promise.all(keys.map((key) => git("config", "--get", key)))), "origin"];
  const remote = chosen.find((name) => remotes.includes(name)) ?? (remotes.length === 1 ? remotes[0] : undefined);
  if (remote) return { remote };
  const remedy = remotes.length > 0 ? "`git config remote.pushDefault NAME`" : "`git remote add origin URL`";
  throw new UsageError(`--pr finds no remote to push to in ${root}; name one with ${remedy}`);
}

/** A new worktree starts with the user's uncommitted work, which a pull request of its branch would publish. */
export async function requireNothingToCarry(root: string): Promise<void> {
  const { stdout } = await call(root, "git", [
    "--no-optional-locks",
    "status",
    "--porcelain",
    "--untracked-files=normal",
  ]);
  const files = stdout
    .split("\n")
    .filter(Boolean)
    .map((row) => row.trim().replace(/^\S+ +/, ""));
  if (files.length > 0)
    throw new UsageError(
      `--pr with --worktree would publish your uncommitted ${listOf(files)}; commit or stash that first, or drop --pr`,
    );
}

/** Pushes the commit, never by force, and opens a pull request for it unless the branch has one. */
export async function openPullRequest(proposal: Proposal): Promise<{ url: string; remote: string; branch: string }> {
  const { root, remote, commit, branch, body, signal } = proposal;
  const git = (...args: string[]) => call(root, "git", args, signal);
  const carried = await git("rev-list", "-1", `--grep=^${named.CARRIED_OVER}$`, commit, "--not", "--remotes");
  if (carried.stdout)
    throw new Error(
      `${branch} also holds work that you had not committed, in ${carried.stdout.slice(0, 10)}; to publish that too, run \`git push ${remote} ${branch}\``,
    );
  const flags = ["--quiet", "--no-follow-tags", "--recurse-submodules=no"];
  const pushed = await git("push", ...flags, "--", remote, `${commit}:refs/heads/${branch}`);
  if (pushed.fault) throw new Error(`the push to ${remote} failed: ${pushed.fault}`);

  const base = proposal.base ?? (await git("branch", "--show-current")).stdout;
  const fork = await forkOf(root, remote);
  const hasBase =
    base !== branch && (await git("ls-remote", "--", fork?.upstream ?? remote, `refs/heads/${base}`)).stdout !== "";
  const title = (await git("log", "-1", "--no-show-signature", "--format=%s", commit)).stdout;
  const target = ["--head", fork ? `${fork.owner}:${branch}` : branch, ...(hasBase ? ["--base", base] : [])];
  const text = ["--title", title, "--body", body];
  const { stdout, fault } = await call(root, "gh", ["pr", "create", ...target, ...text], signal);
  const existing = fault?.includes("already exists") ? PULL_URL.exec(fault)?.[0] : undefined;
  if (fault && !existing) throw new Error(`${branch} is pushed to ${remote}, but \`gh pr create\` failed: ${fault}`);
  return { url: existing ?? stdout.split("\n").at(-1) ?? "", remote, branch };
}

/** If `remote` is a fork: its owner, and the remote of someone else's that `gh` opens the pull request in. */
async function forkOf(root: string, remote: string): Promise<{ owner: string; upstream: string } | undefined> {
  const { stdout } = await call(root, "git", ["config", "--get-regexp", "^remote\\..*\\.(push)?url$"]);
  const urls = [...stdout.matchAll(/^remote\.(.+)\.(push)?url (.+)$/gm)];
  const ownerOf = (url = "") => /^(?:\w+:\/\/[^/]+\/|[^/]+:)([\w.-]+)\/[^/]+\/?$/.exec(url)?.[1];
  const own = urls.filter(([, name]) => name === remote);
  const owner = ownerOf((own.find(([, , isPush]) => isPush) ?? own[0])?.[3]);
  const others = urls.filter(([, , isPush, url]) => !isPush && (ownerOf(url) ?? owner) !== owner);
  const upstream = (others.find(([, name]) => name === "upstream") ?? others[0])?.[1];
  return owner && upstream ? { owner, upstream } : undefined;
}
