import type { Head } from "@twokey/core/internal";
import { asLines, splitBatch } from "../git/batch.ts";
import { joinNul, pathBytes, splitNul } from "../git/path-list.ts";
import { askRepository, oneLine } from "../git/run-git.ts";
import type { TreeEntry } from "../store/store.ts";

export const SUBMODULE_MODE = "160000";

/** Questions to the user's repository. None of them writes to it. Paths are from its root. */
export class Repository {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  commitOf(ref: string): Promise<string | undefined> {
    return this.#line(["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`], [1, 128]);
  }

  mergeBase(commit: string): Promise<string | undefined> {
    return this.#line(["merge-base", commit, "HEAD"], [1]);
  }

  /** What is checked out. There is no `branch` on a detached HEAD, and no `commit` before the first. */
  async head(): Promise<Head> {
    const [ref, commit] = await Promise.all([
      this.#line(["symbolic-ref", "--quiet", "HEAD"], [1]),
      this.commitOf("HEAD"),
    ]);
    return { branch: ref?.replace(/^refs\/heads\//, ""), commit };
  }

  /** The branch that `origin` names as its default, as `origin/main`. */
  remoteDefault(): Promise<string | undefined> {
    return this.#line(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"], [1]);
  }

  async isShallow(): Promise<boolean> {
    return (await this.#line(["rev-parse", "--is-shallow-repository"])) === "true";
  }

  /** The files that a sparse checkout leaves out. */
  async outsideCheckout(): Promise<Set<string>> {
    if ((await this.#line(["config", "--type=bool", "core.sparseCheckout"], [1])) !== "true") return new Set();
    const rows = splitNul(await askRepository(this.root, ["ls-files", "-z", "-t"]));
    return new Set(rows.flatMap((row) => (row.startsWith("S ") ? row.slice(2) : [])));
  }

  async hasUncommittedChanges(): Promise<boolean> {
    return (await this.#line(["status", "--porcelain", "--untracked-files=normal"])) !== undefined;
  }

  /** The files and submodules of a commit or tree; undefined if the repository does not have it. */
  async list(treeish: string): Promise<Map<string, TreeEntry> | undefined> {
    if (!(await this.#line(["rev-parse", "--quiet", "--verify", `${treeish}^{tree}`], [1, 128]))) return undefined;
    const rows = splitNul(await askRepository(this.root, ["ls-tree", "-r", "-z", "--full-tree", treeish]));
    return new Map(
      rows.map((row) => {
        const [mode = "", , id = ""] = row.slice(0, row.indexOf("\t")).split(" ");
        return [row.slice(row.indexOf("\t") + 1), { mode, id }];
      }),
    );
  }

  async blobs(ids: readonly string[]): Promise<(Buffer | undefined)[]> {
    return splitBatch(await askRepository(this.root, ["cat-file", "--batch"], [], asLines(ids)));
  }

  /** A file as a commit has it. Links are followed within that commit. */
  async read(commit: string, file: string): Promise<Buffer | undefined> {
    const args = ["cat-file", "--batch", "--follow-symlinks", "-z"];
    return splitBatch(await askRepository(this.root, args, [], joinNul([`${commit}:${file}`])))[0];
  }

  /** A blob as a checkout would write it at this path, with its line ends and filters. */
  checkedOut(file: string, id: string): Promise<Buffer> {
    return askRepository(this.root, ["cat-file", "--filters", `--path=${file}`, id]);
  }

  /** The ids that these files of the folder would have if they were committed. */
  async idsIfCommitted(files: readonly string[]): Promise<string[]> {
    const quoted = files.map((file) => `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`);
    const ids = await askRepository(this.root, ["hash-object", "--stdin-paths"], [], pathBytes(asLines(quoted)));
    return ids.toString().split("\n").slice(0, -1);
  }

  async #line(args: readonly string[], accept?: readonly number[]): Promise<string | undefined> {
    return oneLine(await askRepository(this.root, args, accept)) || undefined;
  }
}
