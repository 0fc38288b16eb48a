import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { IndexEntry } from "../git/index-format.ts";
import { isPlainPath, joinNul, parentsOf, withinAny } from "../git/path-list.ts";
import { readLoose } from "../store/loose.ts";
import { LINK_MODE, NO_ENTRY, type Store, type TreeChange } from "../store/store.ts";
import { FEW_FILES, IndexFile } from "../worktree/index-file.ts";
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

  constructor(store: Store, folder: string, indexPath: string) {
    this.#store = store;
    this.#folder = folder;
    this.#index = new IndexFile(store, folder, indexPath);
  }

  /** `isSwept` says that the folder is known to have no file that is not in the index. */
  async hold(tree: ObjectId, kept: readonly string[] | Promise<readonly string[]>, isSwept = false): Promise<void> {
    const reset = () => this.#index.git(["read-tree", "--reset", "-u", tree], { config: PARALLEL });
    if (this.#exists()) {
      const from = this.#index.tree;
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
    this.#index.note(tree);
  }

  describes(tree: ObjectId): boolean {
    return this.#index.tree === tree;
  }

  /** The checkout's index, made to describe `tree`. No file is touched. */
  async indexOf(tree: ObjectId): Promise<IndexFile> {
    if (!this.describes(tree)) {
      fs.rmSync(`${this.#index.path}.lock`, { force: true });
      await this.#index.git(["read-tree", "--reset", tree]);
      await this.#index.git(["update-index", "-q", "--refresh"], { accept: [1] });
      this.#index.note(tree);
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
    if (difference.length + files.size === 0 || (await this.#advanceQuickly(difference, [...files]))) return;
    const rows = difference.map(({ path: file, after = NO_ENTRY }) => `${after.mode} ${after.id}\t${file}`);
    if (rows.length > 0) await this.#index.git(["update-index", "-z", "--index-info"], { input: joinNul(rows) });
    if (files.size === 0) return;
    const call = { input: joinNul([...files]), config: PARALLEL };
    await this.#index.git(["checkout-index", "-z", "--force", "--index", "--stdin"], call);
  }

  /** Writes a few small files without git. Returns false where git must do it, or do it again. */
  async #advanceQuickly(difference: readonly TreeChange[], files: readonly string[]): Promise<boolean> {
    if (difference.length > FEW_FILES || files.length > FEW_FILES || !files.every(isPlainPath)) return false;
    const { folder } = this.#index;
    const edits = new Map<string, IndexEntry | undefined>(difference.map((change) => [change.path, undefined]));
    for (const file of files) {
      const entry = difference.find((change) => change.path === file)?.after ?? this.#index.entries()?.get(file);
      const bytes = entry && entry.mode !== LINK_MODE && readLoose(this.#store.dir, "blob", entry.id);
      if (!entry || !bytes || !folder.makeParents(file)) return false;
      await this.#remove([file]);
      fs.writeFileSync(folder.at(file), bytes, { flag: "wx", mode: entry.mode === "100755" ? 0o777 : 0o666 });
      edits.set(file, { ...entry, stat: fs.lstatSync(folder.at(file), { bigint: true }) });
    }
    return this.#index.edit(edits);
  }

  #exists(): boolean {
    return fs.lstatSync(this.#folder, { throwIfNoEntry: false })?.isDirectory() ?? false;
  }

  async #remove(entries: readonly string[]): Promise<void> {
    for (const entry of entries) await removePath(path.join(this.#folder, entry));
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
    return (await this.#index.litter()).flatMap((entry) => loose(entry.replace(/\/$/, "")));
  }
}
