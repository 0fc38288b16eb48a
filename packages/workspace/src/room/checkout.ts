import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { joinNul, parentsOf, splitNul } from "../git/path-list.ts";
import type { Store, TreeChange } from "../store/store.ts";
import { IndexFile } from "../worktree/index-file.ts";
import { removePath } from "./clone.ts";

const PARALLEL = { "checkout.workers": "0" };

/** What differs in a checkout from the tree that was put there. */
export interface Footprint {
  changed: string[];
  /** A folder stands for all that it holds. */
  added: string[];
}

/** A folder that can be made to hold any tree of a store exactly, apart from the paths that it is told to keep. */
export class Checkout {
  readonly #store: Store;
  readonly #folder: string;
  readonly #index: IndexFile;
  /** The tree in the index, once this process has put one there. */
  #tree?: ObjectId;

  constructor(store: Store, folder: string, indexPath: string) {
    this.#store = store;
    this.#folder = folder;
    this.#index = new IndexFile(store, folder, indexPath);
  }

  async hold(tree: ObjectId, kept: readonly string[]): Promise<void> {
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.rmSync(`${this.#index.path}.lock`, { force: true });
    const from = this.#tree;
    const [{ changed, added }, difference] = await Promise.all([
      this.footprint(kept),
      this.#store.changes(from ?? tree, tree),
    ]);
    for (const entry of added) await removePath(path.join(this.#folder, entry));

    const reset = () => this.#index.git(["read-tree", "--reset", "-u", tree], { config: PARALLEL });
    this.#tree = undefined;
    // A reset looks at every file again. A clean checkout only needs the difference between the two trees.
    await (from && changed.length === 0 ? this.#advance(from, tree, difference).catch(reset) : reset());
    this.#tree = tree;
  }

  async #advance(from: ObjectId, to: ObjectId, difference: readonly TreeChange[]): Promise<void> {
    if (difference.length === 0) return;
    const rows = difference.flatMap(({ path: file, after }) => (after ? [`${after.mode} ${after.id}\t${file}`] : []));
    if (rows.length < difference.length) {
      await this.#index.git(["read-tree", "-m", "-u", from, to], { config: PARALLEL });
      return;
    }
    // With nothing to remove, naming the files spares git a walk through both trees.
    const files = joinNul(difference.map((change) => change.path));
    await this.#index.git(["update-index", "-z", "--index-info"], { input: joinNul(rows) });
    await this.#index.git(["checkout-index", "-z", "--force", "--index", "--stdin"], { input: files });
  }

  async footprint(kept: readonly string[]): Promise<Footprint> {
    const [{ touched, gone }, added] = await Promise.all([this.#index.stale(), this.added(kept)]);
    return { changed: [...touched, ...gone], added };
  }

  async added(kept: readonly string[]): Promise<string[]> {
    const [keep, shelters] = [new Set(kept), new Set(kept.flatMap(parentsOf))];
    const loose = (entry: string): string[] => {
      if (keep.has(entry)) return [];
      const folder = path.join(this.#folder, entry);
      if (!shelters.has(entry) || !fs.lstatSync(folder).isDirectory()) return [entry];
      return fs.readdirSync(folder).flatMap((name) => loose(`${entry}/${name}`));
    };
    const others = splitNul(await this.#index.git(["ls-files", "-z", "--others", "--directory"]));
    return others.flatMap((entry) => loose(entry.replace(/\/$/, "")));
  }
}
