import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { parentsOf, splitNul } from "../git/path-list.ts";
import type { Store } from "../store/store.ts";
import { IndexFile } from "../worktree/index-file.ts";
import { removePath } from "./clone.ts";

/** What differs in a checkout from the tree that was put there. */
export interface Footprint {
  changed: string[];
  /** A folder stands for all that it holds. */
  added: string[];
}

/** A folder that can be made to hold any tree of a store exactly, apart from the paths that it is told to keep. */
export class Checkout {
  readonly #folder: string;
  readonly #index: IndexFile;
  /** The tree in the index, once this process has put one there. */
  #tree?: ObjectId;

  constructor(store: Store, folder: string, indexPath: string) {
    this.#folder = folder;
    this.#index = new IndexFile(store, folder, indexPath);
  }

  async hold(tree: ObjectId, kept: readonly string[]): Promise<void> {
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.rmSync(`${this.#index.path}.lock`, { force: true });
    const { changed, added } = await this.footprint(kept);
    for (const entry of added) await removePath(path.join(this.#folder, entry));

    const [from, config] = [this.#tree, { "checkout.workers": "0" }];
    const reset = () => this.#index.git(["read-tree", "--reset", "-u", tree], { config });
    this.#tree = undefined;
    // A reset looks at every file again. A clean checkout only needs the difference between the two trees.
    if (!from || changed.length > 0) await reset();
    else if (from !== tree) await this.#index.git(["read-tree", "-m", "-u", from, tree], { config }).catch(reset);
    this.#tree = tree;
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
