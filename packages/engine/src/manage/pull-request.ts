import { UsageError } from "@twokey/core";
import { excerptText, findProgram, runProcess } from "@twokey/process";
import { listOf } from "@twokey/verify";
import { named } from "@twokey/workspace";
import { secretRedactor } from "../sessions/redact.ts";

const TIMEOUT_MS = 5 * 60_000;
const PULL_URL = /https?:\/\/\S+\/pull\/\d+/;

interface Proposal {
  root: string;
  commit: string;
  /** Ours, on the remote. */
  branch: string;
  /** The default is the branch that `root` is on. One that the remote lacks leaves the choice to `gh`. */
  base: string | undefined;
  body: string;
  signal?: AbortSignal;
}

/** The remote that git would push to, and the branch that is checked out. Throws a `UsageError` without it or `gh`. */
export async function findForge(root: string): Promise<{ remote: string; current: string }> {
  if (!findProgram("gh", { cwd: root, path: process.env.PATH }))
    throw new UsageError("--pr needs GitHub's `gh`, which is not on PATH; install it, or use --commit");
  const git = async (...args: string[]) => (await call(root, "git", args)).stdout;
  const [current, remotes] = [await git("branch", "--show-current"), (await git("remote")).split("\n").filter(Boolean)];
  const keys = [`branch.${current}.pushRemote`, "remote.pushDefault", `branch.${current}.remote`];
  const chosen = [...(await Promise.all(keys.map((key) => git("config", "--get", key)))), "origin"];
  const remote = chosen.find((name) => remotes.includes(name)) ?? (remotes.length === 1 ? remotes[0] : undefined);
  if (remote) return { remote, current };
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
  const { root, commit, branch, body, signal } = proposal;
  const { remote, current } = await findForge(root);
  const git = (...args: string[]) => call(root, "git", args, signal);
  const carried = await git("rev-list", "-1", `--grep=^${named.CARRIED_OVER}$`, commit, "--not", "--remotes");
  if (carried.stdout)
    throw new Error(
      `${branch} also holds work that you had not committed, in ${carried.stdout.slice(0, 10)}; to publish that too, run \`git push ${remote} ${branch}\``,
    );
  const flags = ["--quiet", "--no-follow-tags", "--recurse-submodules=no"];
  const pushed = await git("push", ...flags, "--", remote, `${commit}:refs/heads/${branch}`);
  if (pushed.fault) throw new Error(`the push to ${remote} failed: ${pushed.fault}`);

  const base = proposal.base ?? current;
  const hasBase = base !== branch && (await git("ls-remote", "--", remote, `refs/heads/${base}`)).stdout !== "";
  const title = (await git("log", "-1", "--no-show-signature", "--format=%s", commit)).stdout;
  const target = ["--head", branch, ...(hasBase ? ["--base", base] : [])];
  const text = ["--title", secretRedactor()(title), "--body", secretRedactor()(body)];
  const { stdout, fault } = await call(root, "gh", ["pr", "create", ...target, ...text], signal);
  const existing = fault?.includes("already exists") ? PULL_URL.exec(fault)?.[0] : undefined;
  if (fault && !existing) throw new Error(`${branch} is pushed to ${remote}, but \`gh pr create\` failed: ${fault}`);
  return { url: existing ?? stdout.split("\n").at(-1) ?? "", remote, branch };
}

/** Under the user's own configuration and login, but with nobody to answer a prompt. */
async function call(cwd: string, command: string, args: readonly string[], signal?: AbortSignal) {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1" };
  const { end, stdout, stderr } = await runProcess({ command, args, cwd, env, signal, timeoutMs: TIMEOUT_MS });
  const complaint = secretRedactor()(excerptText(stderr)).trim().slice(0, 1000);
  const ending = end.kind === "exited" ? `exit code ${end.code}` : end.kind;
  const fault = end.kind === "exited" && end.code === 0 ? undefined : complaint || ending;
  return { stdout: excerptText(stdout).trim(), fault };
}
