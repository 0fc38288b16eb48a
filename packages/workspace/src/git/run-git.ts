import { ownedEnv } from "@twokey/process";
import { execa } from "execa";

/** There is no `code` if git was not started, or was killed. */
interface Ended {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

const MOST_OUTPUT = 2 ** 30;

export interface GitCall {
  cwd: string;
  env?: Readonly<Record<string, string>>;
  input?: Uint8Array | string;
  /** Exit codes that are answers rather than failures. */
  accept?: readonly number[];
  /** Ends git and what it has started, such as ssh. */
  signal?: AbortSignal;
}

export class GitError extends Error {
  override readonly name = "GitError";
  /** Git's own last word; empty when git could not be started. */
  readonly detail: string;

  constructor(command: string, detail: string) {
    super(`git ${command} failed: ${detail || "git could not be started"}`);
    this.detail = detail;
  }
}

/** Variables with which a calling hook or script would point git at another repository. */
export const REPOSITORY_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES)|\w+_PATHSPECS)$/;

export async function runGit(args: readonly string[], call: GitCall): Promise<Buffer> {
  const { code, stdout, stderr } = await spawnGit(args, call);
  if (code === 0 || call.accept?.includes(code ?? -1)) return stdout;
  const lines = (stderr || (code === null ? "" : `it ended with exit code ${code}`)).split("\n");
  const detail = lines.find((line) => /^(?:error|fatal): /.test(line)) ?? lines[0] ?? "";
  throw new GitError(args.find((arg) => /^[a-z][a-z-]+$/.test(arg)) ?? "", detail.replace(/^(?:error|fatal): /, ""));
}

/** Reads from the user's repository, under the user's configuration. It takes no lock and starts no monitor. */
export function askRepository(
  cwd: string,
  args: readonly string[],
  accept?: readonly number[],
  input?: GitCall["input"],
  signal?: AbortSignal,
): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  return runGit(["-c", "core.fsmonitor=false", ...args], { cwd, env, accept, input, signal });
}

/** An environment in which no configuration but the repository's own reaches git. */
export function isolatedEnv(): Record<string, string> {
  return { PATH: process.env.PATH ?? "", GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1", LC_ALL: "C" };
}

/** The output of a command that prints one line. */
export function oneLine(output: Buffer): string {
  return output.toString().replace(/\n$/, "");
}

async function spawnGit(args: readonly string[], { cwd, env, input, signal }: GitCall): Promise<Ended> {
  const git = execa("git", args, {
    cwd,
    env: { ...env, ...ownedEnv() },
    extendEnv: false,
    ...(input === undefined ? { stdin: "ignore" } : { input: Buffer.from(input) }),
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: MOST_OUTPUT,
    reject: false,
    // Its own process group, so that Ctrl-C reaches twokey alone and the last snapshot still gets taken.
    detached: true,
  });
  const end = () => {
    try {
      if (git.pid) process.kill(-git.pid, "SIGKILL");
    } catch {
      // The whole group has exited already.
    }
    // A shared ssh connection is in a group of its own, and may hold the pipes.
    for (const pipe of [git.stdout, git.stderr]) pipe.destroy();
  };
  signal?.addEventListener("abort", end);
  const { exitCode, stdout = "", stderr = "", isMaxBuffer, signal: killedBy } = await git;
  signal?.removeEventListener("abort", end);
  if (isMaxBuffer) return { code: null, stdout: Buffer.alloc(0), stderr: "it printed more than 1 GiB" };
  const complaint = Buffer.from(stderr).toString() || (killedBy ? `it ended with ${killedBy}` : "");
  return { code: exitCode ?? null, stdout: Buffer.from(stdout), stderr: complaint };
}
