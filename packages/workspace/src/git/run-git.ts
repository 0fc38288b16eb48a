import { ownedEnv } from "@twokey/process";
import { execa } from "execa";

export interface GitCall {
  cwd: string;
  env?: Readonly<Record<string, string>>;
  input?: Uint8Array | string;
  /** Exit codes that are answers rather than failures. */
  accept?: readonly number[];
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

export async function runGit(args: readonly string[], { cwd, env, input, accept = [] }: GitCall): Promise<Buffer> {
  const result = await execa("git", args, {
    cwd,
    env: { ...env, ...ownedEnv() },
    extendEnv: false,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 2 ** 30,
    reject: false,
    // Its own process group, so that Ctrl-C reaches twokey alone and the last snapshot still gets taken.
    detached: true,
  });
  if (!result.failed || accept.includes(result.exitCode ?? -1)) return asBuffer(result.stdout);
  const lines = asBuffer(result.stderr).toString().split("\n");
  const detail = lines.find((line) => /^(?:error|fatal): /.test(line)) ?? lines[0] ?? "";
  throw new GitError(args.find((arg) => /^[a-z][a-z-]+$/.test(arg)) ?? "", detail.replace(/^(?:error|fatal): /, ""));
}

/** Reads from the user's repository, under the user's configuration. It takes no lock and starts no monitor. */
export function askRepository(
  cwd: string,
  args: readonly string[],
  accept?: readonly number[],
  input?: GitCall["input"],
): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  return runGit(["-c", "core.fsmonitor=false", ...args], { cwd, env, accept, input });
}

/** An environment in which no configuration but the repository's own reaches git. */
export function isolatedEnv(): Record<string, string> {
  return { PATH: process.env.PATH ?? "", GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1", LC_ALL: "C" };
}

/** The output of a command that prints one line. */
export function oneLine(output: Buffer): string {
  return output.toString().replace(/\n$/, "");
}

function asBuffer(bytes: Uint8Array | undefined): Buffer {
  return bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) : Buffer.alloc(0);
}
