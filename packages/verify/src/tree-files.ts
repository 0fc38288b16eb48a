import type { ObjectId } from "@twokey/core";
import type { Store, TreeEntry } from "@twokey/workspace";

/** The files of one snapshot, listed once and read on demand. */
export class TreeFiles {
  readonly store: Store;
  readonly tree: ObjectId;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  readonly paths: readonly string[];
  readonly #texts = new Map<string, Promise<string | undefined>>();

  private constructor(store: Store, tree: ObjectId, entries: ReadonlyMap<string, TreeEntry>) {
    this.store = store;
    this.tree = tree;
    this.entries = entries;
    this.paths = [...entries.keys()];
  }

  static async load(store: Store, tree: ObjectId): Promise<TreeFiles> {
    return new TreeFiles(store, tree, await store.list(tree));
  }

  has(file: string): boolean {
    return this.entries.has(file);
  }

  hasFolder(folder: string): boolean {
    const prefix = `${folder}/`;
    return this.paths.some((file) => file.startsWith(prefix));
  }

  read(file: string): Promise<string | undefined> {
    return this.textOf(this.entries.get(file));
  }

  /** The text of any entry in the store, of this snapshot or of another. */
  async textOf(entry: TreeEntry | undefined): Promise<string | undefined> {
    if (!entry) return undefined;
    const text = this.#texts.get(entry.id) ?? this.store.readText(entry);
    this.#texts.set(entry.id, text);
    return text;
  }

  /** Keeps a long run from holding every version of every file that it has read. */
  forgetTexts(): void {
    this.#texts.clear();
  }
}
