import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { removePath } from "../copy.ts";
import { foldersOf, parentsOf, withinAny } from "../git/path-list.ts";
import type { Store } from "../store/store.ts";
import { IndexFile } from "../worktree/index-file.ts";

/** A folder that can be made to hold any tree of a store exactly, apart from the paths that it is told to keep. */
export class TrackedFiles {
  readonly index: IndexFile;
  readonly #root: string;
  #heldAt?: number;

  constructor(store: Store, root: string, indexPath: string) {
    this.#root = root;
    this.index = new IndexFile(store, root, indexPath);
  }

  /** Its own `.git` stays too. */
  async hold(tree: ObjectId, kept: readonly string[]): Promise<void> {
    fs.rmSync(`${this.index.path}.lock`, { force: true });
    let from = fs.existsSync(this.index.path) ? this.index.tree : undefined;
    this.index.tree = undefined;
    if (fs.lstatSync(this.#root, { throwIfNoEntry: false })?.isDirectory()) {
      const [added, stale] = await Promise.all([this.added(kept), from && this.index.stale()]);
      if (stale && stale.touched.length + stale.gone.length > 0) from = undefined;
      for (const entry of added) await removePath(path.join(this.#root, entry));
    } else {
      from = undefined;
      for (const leftover of [this.#root, this.index.path]) await removePath(leftover);
      fs.mkdirSync(this.#root, { recursive: true });
    }
    // Given the tree that the folder still holds, git looks only at the files that differ.
    await this.index.git(["read-tree", "--reset", "-u", ...(from ? [from] : []), tree], {
      config: { "checkout.workers": "0" },
    });
    this.index.tree = tree;
    this.#heldAt = Date.now();
  }

  /** Git reads every file that is as young as the index, each time, until the index is written in a later second. */
  async settle(): Promise<void> {
    if (this.#heldAt === undefined || Date.now() - this.#heldAt < 1000) return;
    this.#heldAt = undefined;
    await this.index.git(["update-index", "-q", "--refresh"], { accept: [1] });
  }

  /** What the folder holds beside its tree and `kept`. A folder stands for all that is in it. */
  async added(kept: readonly string[]): Promise<string[]> {
    const [others, tracked] = await Promise.all([
      this.index.paths(["ls-files", "-z", "--others", "--directory"]),
      this.index.paths(["ls-files", "-z"]),
    ]);
    const { folder } = this.index;
    const [isKept, shelters] = [withinAny(kept), new Set(kept.flatMap(parentsOf))];
    const loose = (entry: string): string[] => {
      if (isKept(entry)) return [];
      if (!shelters.has(entry) || !folder.stat(entry)?.isDirectory()) return [entry];
      return folder.names(entry).flatMap((name) => loose(`${entry}/${name}`));
    };
    // Git lists no `.git` among the files that it does not track.
    const repositories = [...foldersOf(tracked)].map((dir) => `${dir}/.git`).filter((entry) => folder.stat(entry));
    return [...others, ...repositories].flatMap((entry) => loose(entry.replace(/\/$/, "")));
  }
}
