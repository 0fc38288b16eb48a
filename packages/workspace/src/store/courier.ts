import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectId } from "@twokey/core";
import { askRepository, GitError } from "../git/run-git.ts";
import { writeCommit, writeTree } from "./objects.ts";
import type { Store } from "./store.ts";

const SETTINGS = [
  // No ref leads to a snapshot, so a collection of garbage would take them all.
  ...["gc.auto=0", "maintenance.auto=false"],
  ...["core.hooksPath=/dev/null", "push.gpgSign=false", "fetch.fsckObjects=true"],
  ...["http.lowSpeedLimit=1", "http.lowSpeedTime=60"],
];
const REFS_AT_ONCE = 500;
const ANSWER_MS = 10_000;
/** One question may go unanswered because the transfer fills the line. */
const MOST_MISSES = 2;

/** Carries a store's objects through a git remote, with this user's own credentials for it. Throws git's last word. */
export class Courier {
  readonly #store: Store;
  readonly #remote: string;
  readonly #answerMs: number;

  constructor(store: Store, remote: string, answerMs = ANSWER_MS) {
    this.#store = store;
    this.#remote = remote;
    this.#answerMs = answerMs;
  }

  /** Throws unless the remote answers in time. Git itself would wait for ever on one that is silent. */
  async reach(): Promise<void> {
    await this.#ask(["ls-remote", "--", this.#remote, "HEAD"], AbortSignal.timeout(this.#answerMs));
  }

  /** A commit that holds these files and trees. What `parent` holds need not travel again. */
  async pack(files: ReadonlyMap<string, ObjectId>, trees: readonly ObjectId[], parent?: ObjectId): Promise<ObjectId> {
    const tree = await writeTree(this.#store.dir, [
      ...[...files].map(([name, oid]) => ({ mode: "100644", type: "blob" as const, path: name, oid })),
      ...[...new Set(trees)].map((oid) => ({ mode: "040000", type: "tree" as const, path: oid, oid })),
    ]);
    return writeCommit(this.#store.dir, tree, parent);
  }

  /** The files of a packed commit, by name. */
  async unpack(commit: ObjectId): Promise<Map<string, ObjectId>> {
    const rows = (await this.#store.git(["ls-tree", "-z", commit])).toString().split("\0");
    return new Map(
      rows.filter((row) => row.startsWith("100644 blob")).map((row) => [row.slice(53), row.slice(12, 52)]),
    );
  }

  /** The refs that are `spent` are removed by the same push. */
  async send(commit: ObjectId, ref: string, spent: readonly string[] = []): Promise<void> {
    await this.#git([
      "push",
      "--quiet",
      "--force",
      "--no-verify",
      "--no-follow-tags",
      "--",
      this.#remote,
      `${commit}:${ref}`,
      ...spent.map((old) => `:${old}`),
    ]);
  }

  /** Throws unless this machine may push. Nothing changes in the remote. */
  async tryPush(commit: ObjectId, ref: string): Promise<void> {
    await this.#git(["push", "--dry-run", "--quiet", "--force", "--no-verify", "--", this.#remote, `${commit}:${ref}`]);
  }

  /** `held` is an ancestor that is here already. */
  async receive(ref: string, held?: ObjectId): Promise<void> {
    const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
    await this.#git(["fetch", ...flags, ...(held ? [`--negotiation-tip=${held}`] : []), "--", this.#remote, ref]);
  }

  async remove(refs: readonly string[]): Promise<void> {
    for (let at = 0; at < refs.length; at += REFS_AT_ONCE) {
      const deletions = refs.slice(at, at + REFS_AT_ONCE).map((ref) => `:${ref}`);
      await this.#git(["push", "--quiet", "--no-verify", "--", this.#remote, ...deletions]);
    }
  }

  async refsUnder(prefix: string): Promise<string[]> {
    const rows = (await this.#git(["ls-remote", "--", this.#remote, `${prefix}/*`])).split("\n");
    return rows.map((row) => row.slice(41)).filter((ref) => ref.startsWith(`${prefix}/`));
  }

  /** A transfer may take as long as it needs, while the remote can still be reached beside it. */
  async #git(args: readonly string[]): Promise<string> {
    const over = new AbortController();
    const end = () => over.abort();
    this.#untilLost(over.signal).then(end, end);
    return this.#ask(args, over.signal).finally(end);
  }

  async #untilLost(signal: AbortSignal): Promise<void> {
    for (let misses = 0; misses < MOST_MISSES; ) {
      await sleep(this.#answerMs / 2, undefined, { signal });
      try {
        await this.reach();
        misses = 0;
      } catch {
        misses += 1;
      }
    }
  }

  async #ask(args: readonly string[], signal: AbortSignal): Promise<string> {
    const { dir } = this.#store;
    const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
    try {
      return (await askRepository(dir, ["--git-dir", dir, ...settings, ...args], [], undefined, signal)).toString();
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const fault = signal.aborted ? "does not answer" : `cannot be used: ${error.detail}`;
      throw new Error(`the git remote ${this.#remote} ${fault}`);
    }
  }
}
