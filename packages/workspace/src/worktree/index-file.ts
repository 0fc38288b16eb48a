import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import * as z from "zod";
import { Folder } from "../folder.ts";
import { IndexEntries, type IndexEntry } from "../git/index-format.ts";
import { isPlainPath, joinNul, parentsOf, splitNul } from "../git/path-list.ts";
import { oneLine } from "../git/run-git.ts";
import { readNote, writeNote } from "../note.ts";
import { SMALL, writeLoose } from "../store/loose.ts";
import type { Store, StoreCall, TreeEntry } from "../store/store.ts";
import { Strays } from "./strays.ts";

const EXACT = { bigint: true, throwIfNoEntry: false } as const;
const GIT_PATH = /(?:^|\/)\.git\/?$/;
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
const PLACEHOLDER = ".twokey-placeholder";
/** With this many files to add, one pack is much quicker than an object each. */
const PACK_FROM = 1000;
/** Up to this many changed files, hashing them alone is quicker than rewriting the index. */
export const FEW_FILES = 16;
/** Git tries each pathspec on each file, so many of them cost more than they save. */
const MOST_PATHSPECS = 32;
/** Git reads each file that is as new as the index in every scan. Past this many, it is time for git to settle them. */
const MOST_UNSETTLED = 64;

/** The tree in the index. The checksum that ends the index shows whether the note is still about it. */
const Held = z.object({ version: z.literal(1), tree: z.string(), checksum: z.string() });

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
  readonly #strays: Strays;
  #entries?: IndexEntries;

  constructor(store: Store, folder: string, path: string) {
    this.store = store;
    this.folder = new Folder(folder);
    this.path = path;
    this.#strays = new Strays(store.dir, folder, `${path}.strays.json`);
  }

  /** The tree that the index describes, if that was noted after its last change. */
  get tree(): ObjectId | undefined {
    const held = readNote(`${this.path}.json`, Held);
    return held?.checksum === this.#checksum() ? held?.tree : undefined;
  }

  note(tree: ObjectId): void {
    writeNote(`${this.path}.json`, { version: 1, tree, checksum: this.#checksum() });
  }

  git(args: readonly string[], call: StoreCall = {}): Promise<Buffer> {
    return this.store.git(args, { ...call, workTree: this.folder.root, index: this.path });
  }

  copy(): IndexFile {
    const copy = new IndexFile(this.store, this.folder.root, this.store.scratchPath());
    const stat = fs.statSync(this.path, { throwIfNoEntry: false });
    if (!stat) return copy;
    fs.copyFileSync(this.path, copy.path);
    // Git distrusts entries as young as the index. A newer copy would hide an edit made in the same second.
    fs.utimesSync(copy.path, stat.atime, Math.floor(stat.mtimeMs / 1000));
    return copy;
  }

  /** The hash of its own content with which git ends an index. */
  #checksum(): string | undefined {
    const size = fs.statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    const tail = Buffer.alloc(20);
    if (size < tail.length) return undefined;
    const descriptor = fs.openSync(this.path, "r");
    fs.readSync(descriptor, tail, 0, tail.length, size - tail.length);
    fs.closeSync(descriptor);
    return tail.toString("hex");
  }

  discard(): void {
    fs.rmSync(this.path, { force: true });
  }

  /** The paths, each ended by a NUL. */
  async names(): Promise<Buffer> {
    return this.entries()?.names() ?? this.git(["ls-files", "-z"]);
  }

  /** Undefined for an index that only git can read. */
  entries(): IndexEntries | undefined {
    const checksum = this.#checksum();
    if (checksum === undefined) return undefined;
    if (this.#entries?.bytes.subarray(-20).toString("hex") !== checksum)
      this.#entries = IndexEntries.parse(fs.readFileSync(this.path));
    return this.#entries;
  }

  /** Puts and drops a few entries without git. Returns false, with nothing changed, if it takes git. */
  edit(edits: ReadonlyMap<string, IndexEntry | undefined>): boolean {
    const entries = this.entries();
    if (!entries) return false;
    const seconds = Math.floor(fs.statSync(this.path).mtimeMs / 1000);
    const unsettled = entries.sizesSince(seconds);
    if (unsettled.length > MOST_UNSETTLED || unsettled.some((size) => size > SMALL)) return false;
    if (edits.size === 0) return true;
    this.#entries = entries.with(edits);
    if (!this.#entries) return false;
    const draft = `${this.path}.draft`;
    fs.writeFileSync(draft, this.#entries.bytes);
    // As in a copy, the time stays: nothing has looked at the other entries.
    fs.utimesSync(draft, seconds, seconds);
    fs.renameSync(draft, this.path);
    return true;
  }

  /** What the folder holds beside the index, ignored or not. A folder ends in a slash, and stands for all in it. */
  async others(): Promise<string[]> {
    return this.strays() ?? splitNul(await this.git(["ls-files", "-z", "--others", "--directory"]));
  }

  /** The same, beside any tree, if it can be told without a walk by git. */
  strays(tree = this.tree): string[] | undefined {
    return tree === undefined ? undefined : this.#strays.beside(tree)?.filter((entry) => !GIT_PATH.test(entry));
  }

  /** As `others`, with each `.git` below the top, of which git lists none. */
  async litter(): Promise<string[]> {
    const { tree } = this;
    const strays = tree && this.#strays.beside(tree);
    if (strays) return strays.filter((entry) => !/^\.git\/?$/.test(entry));
    const [others, names] = await Promise.all([this.others(), this.names()]);
    const folders = new Set(splitNul(names).flatMap(parentsOf));
    return others.concat([...folders].map((folder) => `${folder}/.git`).filter((entry) => this.folder.stat(entry)));
  }

  /** The rows of a git command of which only those about `paths` are of interest. It may give others too. */
  async among(paths: readonly string[] | undefined, args: readonly string[], excludesFile?: string): Promise<string[]> {
    if (paths?.length === 0) return [];
    const isFew = paths && paths.length <= MOST_PATHSPECS && paths.every((one) => isPlainPath(one.replace(/\/$/, "")));
    const config = excludesFile === undefined ? undefined : { "core.excludesFile": excludesFile };
    return splitNul(await this.git([...args, ...(isFew ? ["--", ...paths] : [])], { config }));
  }

  /** Indexed paths whose files were touched or are gone. */
  async stale(): Promise<{ touched: string[]; gone: string[] }> {
    const fields = splitNul(await this.git(["diff-files", "-z", "--raw", "--no-renames", "--ignore-submodules=none"]));
    const stale = { touched: [] as string[], gone: [] as string[] };
    for (let index = 0; index < fields.length; index += 2) {
      // A file that became a nested repository is gone too: its files are listed as new ones.
      const isGone = /^:\d+ (?:000000|160000) /.test(fields[index] ?? "");
      stale[isGone ? "gone" : "touched"].push(fields[index + 1] ?? "");
    }
    return stale;
  }

  /** Files that are neither indexed nor ignored, those in submodules and nested repositories included. */
  async unindexed(excludesFile: string, strays = this.strays()): Promise<string[]> {
    const found = await this.among(strays, ["ls-files", "-z", "--others", "--exclude-standard"], excludesFile);
    const repositories = found.filter((file) => file.endsWith("/"));
    if (repositories.length === 0) return found;

    // Git looks inside a nested repository only if the index already has an entry there.
    const opened = this.copy();
    const rows = repositories.map((folder) => `100644 ${EMPTY_BLOB}\t${folder}${PLACEHOLDER}`);
    await opened.git(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
    return opened.unindexed(excludesFile).finally(() => opened.discard());
  }

  /** Stores the files of a small update and gives it as edits to a tree. Undefined if it takes the index to do it. */
  async quickEdits({ remove, add, put }: Update): Promise<Map<string, TreeEntry | undefined> | undefined> {
    if (remove.length + add.length > FEW_FILES || !add.every(isPlainPath)) return undefined;
    const stats = add.map((file) => this.folder.stat(file));
    if (!stats.every((stat) => stat?.isFile())) return undefined;
    const edits = new Map<string, TreeEntry | undefined>(remove.map((file) => [file, undefined]));
    for (const [file, entry] of put ?? []) edits.set(file, entry);
    if (add.length === 0) return edits;

    const isSmall = stats.every((stat) => stat && stat.size <= SMALL);
    // A file may have gone since it was listed, which the index copes with.
    const ids = await this.#storeFiles(add, isSmall).catch(() => undefined);
    if (!ids) return undefined;
    for (const [at, file] of add.entries()) {
      edits.set(file, { mode: (stats[at]?.mode ?? 0) & 0o100 ? "100755" : "100644", id: ids[at] ?? "" });
    }
    return edits;
  }

  async #storeFiles(files: readonly string[], isSmall: boolean): Promise<ObjectId[]> {
    if (isSmall) {
      const contents = files.map((file) => fs.readFileSync(this.folder.at(file)));
      return Promise.all(contents.map((bytes) => writeLoose(this.store.dir, "blob", bytes)));
    }
    const config = { "core.compression": "1", "core.bigFileThreshold": "8m" };
    return (await this.git(["hash-object", "-w", "--no-filters", "--", ...files], { config })).toString().split("\n");
  }

  /** As `update`, for a few files and without git. Undefined, with the index unchanged, where that will not do. */
  async updateQuickly(paths: Omit<Update, "put">): Promise<ObjectId | undefined> {
    const from = this.tree;
    if (from === undefined || paths.add.length > FEW_FILES) return undefined;
    // Before the files are read, so that a later edit cannot hide behind these.
    const stats = new Map(paths.add.map((file) => [file, fs.lstatSync(this.folder.at(file), EXACT)]));
    const edits = await this.quickEdits(paths);
    if (!edits || [...stats.values()].includes(undefined)) return undefined;
    const tree = await this.store.patch(from, edits);
    const entries = [...edits].map(([file, entry]) => {
      const stat = stats.get(file);
      return [file, entry && stat && { ...entry, stat }] as const;
    });
    if (this.tree !== from || !this.edit(new Map(entries))) return undefined;
    this.note(tree);
    return tree;
  }

  /** Brings the index up to date for these paths, and returns its tree. */
  async update(paths: Update): Promise<ObjectId> {
    if (paths.remove.length > 0) {
      await this.git(["update-index", "-z", "--force-remove", "--stdin"], { input: joinNul(paths.remove) });
    }
    if (paths.add.length > 0) {
      const config = { "core.compression": "1", "core.bigFileThreshold": paths.add.length < PACK_FROM ? "8m" : "1" };
      const args = ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"];
      await this.git(args, { input: joinNul(paths.add), config });
    }
    if (paths.put?.size) {
      const rows = [...paths.put].map(([file, { mode, id }]) => `${mode} ${id}\t${file}`);
      await this.git(["update-index", "-z", "--replace", "--index-info"], { input: joinNul(rows) });
    }
    return oneLine(await this.git(["write-tree"]));
  }
}
