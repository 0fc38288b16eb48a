import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import * as z from "zod";
import { joinNul, parentsOf, splitNul, withinAny } from "../git/path-list.ts";
import { readNote, writeNote } from "../note.ts";
import { NO_ENTRY, type Store, type TreeChange } from "../store/store.ts";
import { IndexFile } from "../worktree/index-file.ts";
import { removePath } from "./clone.ts";

const PARALLEL = { "checkout.workers": "0" };
/** The tree in the index. The checksum that ends the index shows whether the note is still about it. */
const Held = z.object({ version: z.literal(1), tree: z.string(), checksum: z.string() });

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

  constructor(store: Store, folder: string, indexPath: string) {
    this.#store = store;
    this.#folder = folder;
    this.#index = new IndexFile(store, folder, indexPath);
  }

  /** `isSwept` says that the folder is known to have no file that is not in the index. */
  async hold(tree: ObjectId, kept: readonly string[] | Promise<readonly string[]>, isSwept = false): Promise<void> {
    const reset = () => this.#index.git(["read-tree", "--reset", "-u", tree], { config: PARALLEL });
    if (this.#exists()) {
      const from = this.#held();
      fs.rmSync(`${this.#index.path}.lock`, { force: true });
      const [{ touched, gone }, added, difference] = await Promise.all([
        this.#index.stale(),
        isSwept ? [] : Promise.resolve(kept).then((paths) => this.added(paths)),
        from && this.#store.changes(from, tree).catch(() => undefined),
      ]);
      await this.#remove(added);
      // A reset looks at every file again. A checkout whose tree is known only needs what differs.
      await (difference ? this.#advance(difference, [...touched, ...gone]).catch(reset) : reset());
    } else {
      for (const leftover of [this.#folder, this.#index.path, `${this.#index.path}.lock`]) await removePath(leftover);
      fs.mkdirSync(this.#folder, { recursive: true });
      await reset();
    }
    this.#note(tree);
  }

  describes(tree: ObjectId): boolean {
    return this.#held() === tree;
  }

  /** The checkout's index, made to describe `tree`. No file is touched. */
  async indexOf(tree: ObjectId): Promise<IndexFile> {
    if (!this.describes(tree)) {
      fs.rmSync(`${this.#index.path}.lock`, { force: true });
      await this.#index.git(["read-tree", "--reset", tree]);
      await this.#index.git(["update-index", "-q", "--refresh"], { accept: [1] });
      this.#note(tree);
    }
    return this.#index;
  }

  /** Removes all that is not in the index. */
  async sweep(): Promise<void> {
    await (this.#exists() ? this.#remove(await this.added([])) : removePath(this.#folder));
  }

  async #advance(difference: readonly TreeChange[], changed: readonly string[]): Promise<void> {
    const files = new Set([...changed, ...difference.map((change) => change.path)]);
    for (const { path: file, after } of difference) {
      if (after) continue;
      files.delete(file);
      if (this.#index.folder.stat(file)) await removePath(path.join(this.#folder, file));
      this.#index.folder.removeFile(file);
    }
    const rows = difference.map(({ path: file, after = NO_ENTRY }) => `${after.mode} ${after.id}\t${file}`);
    if (rows.length > 0) await this.#index.git(["update-index", "-z", "--index-info"], { input: joinNul(rows) });
    if (files.size === 0) return;
    const call = { input: joinNul([...files]), config: PARALLEL };
    await this.#index.git(["checkout-index", "-z", "--force", "--index", "--stdin"], call);
  }

  #exists(): boolean {
    return fs.lstatSync(this.#folder, { throwIfNoEntry: false })?.isDirectory() ?? false;
  }

  async #remove(entries: readonly string[]): Promise<void> {
    for (const entry of entries) await removePath(path.join(this.#folder, entry));
  }

  #held(): ObjectId | undefined {
    const held = readNote(`${this.#index.path}.json`, Held);
    return held?.checksum === this.#index.checksum() ? held?.tree : undefined;
  }

  #note(tree: ObjectId): void {
    writeNote(`${this.#index.path}.json`, { version: 1, tree, checksum: this.#index.checksum() });
  }

  async footprint(kept: readonly string[]): Promise<Footprint> {
    const [{ touched, gone }, added] = await Promise.all([this.#index.stale(), this.added(kept)]);
    return { changed: [...touched, ...gone], added };
  }

  async added(kept: readonly string[]): Promise<string[]> {
    const [isKept, shelters] = [withinAny(kept), new Set(kept.flatMap(parentsOf))];
    const loose = (entry: string): string[] => {
      if (isKept(entry)) return [];
      const folder = path.join(this.#folder, entry);
      if (!shelters.has(entry) || !fs.lstatSync(folder).isDirectory()) return [entry];
      return fs.readdirSync(folder).flatMap((name) => loose(`${entry}/${name}`));
    };
    const others = splitNul(await this.#index.git(["ls-files", "-z", "--others", "--directory"]));
    return others.flatMap((entry) => loose(entry.replace(/\/$/, "")));
  }
}
