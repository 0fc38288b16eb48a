import { setTimeout as sleep } from "node:timers/promises";
import { joinNul, splitNul } from "./path-list.ts";
import { type GitCall, GitError, oneLine, REPOSITORY_VARIABLES, runGit } from "./run-git.ts";

type Call = Omit<GitCall, "cwd">;

const QUIET = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.safecrlf=false",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);
const OFFLINE = { GIT_ALLOW_PROTOCOL: "file", GIT_LFS_SKIP_SMUDGE: "1", GIT_TERMINAL_PROMPT: "0" };
const NEUTRAL = { NAME: "twokey", EMAIL: "twokey@localhost" };
const MOST_TRIES = 8;

/** Git in one folder, under the user's configuration, but with no hook, prompt or network. */
export class Git {
  readonly root: string;
  readonly #env: Readonly<Record<string, string>>;

  constructor(root: string, env: Readonly<Record<string, string>> = {}) {
    this.root = root;
    this.#env = env;
  }

  async run(args: readonly string[], call: Call = {}): Promise<Buffer> {
    const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
    const own = { ...OFFLINE, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C", ...this.#env, ...call.env };
    const env = { ...Object.fromEntries(inherited), ...own };
    for (let tries = 1; ; tries += 1) {
      try {
        return await runGit([...QUIET, ...args], { ...call, cwd: this.root, env });
      } catch (error) {
        // Git dies on the records of a worktree that another process is halfway through adding or removing.
        const isRace = error instanceof GitError && /worktrees\/[^/]+\/(?:commondir|locked)/.test(error.detail);
        if (!isRace || tries === MOST_TRIES) throw error;
        await sleep(20 * tries);
      }
    }
  }

  async line(args: readonly string[], call?: Call): Promise<string> {
    return oneLine(await this.run(args, call));
  }

  async fields(args: readonly string[], call?: Call): Promise<string[]> {
    return splitNul(await this.run(args, call));
  }

  succeeds(args: readonly string[], call?: Call): Promise<boolean> {
    return this.run(args, call).then(
      () => true,
      () => false,
    );
  }

  async commitOf(ref: string): Promise<string | undefined> {
    return (await this.line(["rev-parse", "--quiet", "--verify", `${ref}^{commit}`], { accept: [1] })) || undefined;
  }

  /** Writes a commit and moves no ref. A neutral identity stands in only where the user has set none. */
  async commit(tree: string, parents: readonly string[], message: string): Promise<string> {
    const env: Record<string, string> = {};
    for (const role of ["AUTHOR", "COMMITTER"]) {
      const mayGuess = process.env.EMAIL ? [] : ["-c", "user.useConfigOnly=true"];
      if (await this.succeeds([...mayGuess, "var", `GIT_${role}_IDENT`])) continue;
      for (const [part, neutral] of Object.entries(NEUTRAL)) {
        const configured = await this.line(["config", `user.${part}`], { accept: [1] });
        env[`GIT_${role}_${part}`] = process.env[`GIT_${role}_${part}`] || configured || neutral;
      }
    }
    const lineage = parents.flatMap((parent) => ["-p", parent]);
    return this.line(["commit-tree", "--no-gpg-sign", ...lineage, tree], { input: message, env });
  }

  /** The submodules in the index, each with the commit that is recorded for it. */
  async submodules(): Promise<Map<string, string>> {
    const rows = (await this.fields(["ls-files", "-z", "--stage"])).filter((row) => row.startsWith("160000 "));
    return new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.split(" ")[1] ?? ""]));
  }

  /** The tracked files that git was told not to look at, by the flag that says so. */
  async hidden(): Promise<Record<"--skip-worktree" | "--assume-unchanged", string[]>> {
    const rows = await this.fields(["ls-files", "-z", "-v"]);
    const tagged = (tag: RegExp) => rows.filter((row) => tag.test(row)).map((row) => row.slice(2));
    return { "--skip-worktree": tagged(/^s/i), "--assume-unchanged": tagged(/^[a-z]/) };
  }

  /** Sets those flags, on the files that are in the index. */
  async hide(hidden: Readonly<Record<string, string[]>>): Promise<void> {
    if (Object.values(hidden).every(({ length }) => length === 0)) return;
    const tracked = new Set(await this.fields(["ls-files", "-z"]));
    for (const [flag, files] of Object.entries(hidden)) {
      const present = files.filter((file) => tracked.has(file));
      if (present.length > 0) await this.run(["update-index", flag, "-z", "--stdin"], { input: joinNul(present) });
    }
  }
}
