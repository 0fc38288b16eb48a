import path from "node:path";
import { foldersAbove } from "@twokey/contract/internal";
import type { ObjectId } from "@twokey/core";
import type { Store, TreeEntry } from "@twokey/workspace";
import { matchingLines } from "@twokey/workspace/internal";

const LATEST = new WeakMap<Store, { tree: ObjectId; listing: Promise<ReadonlyMap<string, TreeEntry>> }>();

/** The files of one snapshot, listed once and read on demand. */
export class TreeFiles {
  readonly store: Store;
  readonly tree: ObjectId;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  readonly paths: readonly string[];
  readonly #texts = new Map<string, Promise<string | undefined>>();
  #joined?: string;
  #folders?: ReadonlySet<string>;

  private constructor(store: Store, tree: ObjectId, entries: ReadonlyMap<string, TreeEntry>) {
    this.store = store;
    this.tree = tree;
    this.entries = entries;
    this.paths = [...entries.keys()];
  }

  static async load(store: Store, tree: ObjectId): Promise<TreeFiles> {
    // Tasks that start together start from one tree.
    const known = LATEST.get(store);
    const listing = known?.tree === tree ? known.listing : store.listing(tree);
    LATEST.set(store, { tree, listing });
    return new TreeFiles(store, tree, await listing);
  }

  has(file: string): boolean {
    return this.entries.has(file);
  }

  /** Whether any path ends like this. */
  hasEnding(ending: string): boolean {
    return this.#text().includes(`${ending}\0`);
  }

  /** The paths in which a pattern is found. It is tried on all at once, each ended by a NUL, and must match within one. */
  mentioning(pattern: RegExp): string[] {
    const [text, search] = [this.#text(), new RegExp(pattern, `${pattern.flags}g`)];
    const found: string[] = [];
    for (let match = search.exec(text); match; match = search.exec(text)) {
      search.lastIndex = text.indexOf("\0", match.index);
      found.push(text.slice(text.lastIndexOf("\0", match.index) + 1, search.lastIndex));
    }
    return found;
  }

  hasFolder(folder: string): boolean {
    this.#folders ??= new Set(this.paths.flatMap(foldersAbove));
    return this.#folders.has(folder);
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

  /** The path that a link leads to, through any further links; any other path is itself. */
  async follow(file: string, linksLeft = 8): Promise<string> {
    const entry = this.entries.get(file);
    if (entry?.mode !== "120000" || linksLeft === 0) return file;
    const target = (await this.store.git(["cat-file", "blob", entry.id])).toString();
    return this.follow(path.posix.join(path.posix.dirname(file), target), linksLeft - 1);
  }

  /** For each file with one of these extensions, its first lines that match an extended regular expression in either case. */
  matchingLines(pattern: string, extensions: readonly string[], most = 50): Promise<Map<string, string>> {
    return matchingLines(this.store, this.tree, { pattern, extensions, most });
  }

  /** Keeps a long run from holding every version of every file that it has read. */
  forgetTexts(): void {
    this.#texts.clear();
  }

  #text(): string {
    this.#joined ??= `${this.paths.join("\0")}\0`;
    return this.#joined;
  }
}
