import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import { Folder } from "../folder.ts";
import { joinNul, splitNul } from "../git/path-list.ts";
import { oneLine } from "../git/run-git.ts";
import type { Store, StoreCall, TreeEntry } from "../store/store.ts";
import { isLinkedWorktree } from "./ignore-rules.ts";

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
const PLACEHOLDER = ".twokey-placeholder";
/** With this many files to add, one pack is much quicker than an object each. */
const PACK_FROM = 1000;

interface Update {
  remove: readonly string[];
  add: readonly string[];
  /** Paths to record as given, whatever is on disk. */
  put?: ReadonlyMap<string, TreeEntry>;
}

/** A private git index over a folder: the cache that lets git see what changed without reading every file. */
export class IndexFile {
  readonly path: string;
  readonly folder: Folder;
  readonly store: Store;
  /** The tree that it lists, where that is known. */
  tree?: ObjectId;

  constructor(store: Store, folder: string, path: string) {
    this.store = store;
    this.folder = new Folder(folder);
    this.path = path;
  }

  git(args: readonly string[], call: StoreCall = {}): Promise<Buffer> {
    return this.store.git(args, { ...call, workTree: this.folder.root, index: this.path });
  }

  /** The paths that a git command lists. `excludesFile` holds the ignore rules from outside the tree. */
  async paths(args: readonly string[], excludesFile?: string): Promise<string[]> {
    return splitNul(await this.git(args, excludesFile ? { config: { "core.excludesFile": excludesFile } } : {}));
  }

  /** Runs `use` on a copy, which is removed afterwards. With `tree`, the copy describes that. */
  async withCopy<Result>(tree: ObjectId | undefined, use: (copy: IndexFile) => Promise<Result>): Promise<Result> {
    const copy = new IndexFile(this.store, this.folder.root, this.store.scratchPath());
    try {
      const stat = fs.statSync(this.path, { throwIfNoEntry: false });
      if (stat) {
        fs.copyFileSync(this.path, copy.path);
        // Git distrusts entries as young as the index. A newer copy would hide an edit made in the same second.
        fs.utimesSync(copy.path, stat.atime, Math.floor(stat.mtimeMs / 1000));
      }
      if (tree && (tree !== this.tree || !stat)) await copy.git(["read-tree", "--reset", tree]);
      return await use(copy);
    } finally {
      copy.discard();
    }
  }

  discard(): void {
    fs.rmSync(this.path, { force: true });
  }

  /** Indexed paths whose files were touched or are gone. */
  async stale(): Promise<{ touched: string[]; gone: string[] }> {
    const fields = await this.paths(["diff-files", "-z", "--raw", "--no-renames", "--ignore-submodules=none"]);
    const stale = { touched: [] as string[], gone: [] as string[] };
    for (let index = 0; index < fields.length; index += 2) {
      // A file that became a nested repository is gone too: its files are listed as new ones.
      const isGone = /^:\d+ (?:000000|160000) /.test(fields[index] ?? "");
      stale[isGone ? "gone" : "touched"].push(fields[index + 1] ?? "");
    }
    return stale;
  }

  /** Files that are neither indexed nor ignored, with those in submodules and nested repositories, but not worktrees. */
  async unindexed(excludesFile: string): Promise<string[]> {
    const listed = await this.paths(["ls-files", "-z", "--others", "--exclude-standard"], excludesFile);
    const found = listed.filter((entry) => !entry.endsWith("/") || !isLinkedWorktree(this.folder, entry));
    const repositories = found.filter((entry) => entry.endsWith("/"));
    if (repositories.length === 0) return found;

    // Git looks inside a nested repository only if the index already has an entry there.
    return this.withCopy(undefined, async (opened) => {
      const rows = repositories.map((folder) => `100644 ${EMPTY_BLOB}\t${folder}${PLACEHOLDER}`);
      await opened.git(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
      return opened.unindexed(excludesFile);
    });
  }

  /** After a rename that changes only case, a file system that ignores case still finds the file by its old name. */
  async #oldSpellings(added: readonly string[]): Promise<Set<string>> {
    if (!added.slice(0, 3).some((file) => this.folder.ignoresCaseOf(file))) return new Set();
    const [exact, folded] = [new Set(added), new Set(added.map((file) => file.toLowerCase()))];
    const indexed = await this.paths(["ls-files", "-z"]);
    const hasTwin = (file: string) => folded.has(file.toLowerCase()) && (!exact.has(file) || folded.size < exact.size);
    return new Set(indexed.filter((file) => hasTwin(file) && this.folder.isSpelledOtherwise(file)));
  }

  /** Brings the index up to date for these paths, and returns its tree. */
  async update(paths: Update): Promise<ObjectId> {
    const old = await this.#oldSpellings(paths.add);
    const [remove, add] = [[...paths.remove, ...old], paths.add.filter((file) => !old.has(file))];
    if (remove.length > 0) {
      await this.git(["update-index", "-z", "--force-remove", "--stdin"], { input: joinNul(remove) });
    }
    if (add.length > 0) {
      const config = { "core.compression": "1", "core.bigFileThreshold": paths.add.length < PACK_FROM ? "8m" : "1" };
      const args = ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"];
      await this.git(args, { input: joinNul(add), config });
    }
    if (paths.put?.size) {
      const rows = [...paths.put].map(([file, { mode, id }]) => `${mode} ${id}\t${file}`);
      await this.git(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
    }
    return oneLine(await this.git(["write-tree"]));
  }
}
