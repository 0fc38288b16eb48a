import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { clonePaths, removePath } from "../copy.ts";
import { Folder } from "../folder.ts";
import { withinAny } from "../git/path-list.ts";
import { readNote, writeNote } from "../note.ts";
import { changedSince } from "./changed-since.ts";
import type { Relocation } from "./relocation.ts";

const Synced = z.object({
  version: z.literal(1),
  entries: z.array(z.string()),
  /** Of each entry and each folder in it, the inodes of original and copy. A moved folder leaves no mark on its files. */
  inodes: z.array(z.tuple([z.string(), z.string()])),
});

/** Past this many parts to copy, one copy of the whole is quicker. */
const MOST_PARTS = 2000;
const LARGEST_SETTINGS_FILE = 1024 * 1024;

export interface SyncOptions {
  signal?: AbortSignal;
  onProgress?(doing: string): void;
}

/** A checkout's copies of the user's ignored files. They are kept from run to run, and brought back by comparison. */
export class Supplies {
  readonly #from: Folder;
  readonly #to: Folder;
  readonly #relocation: Relocation;
  /** Written after the last sync, so whatever in the copy has changed since is newer. */
  readonly #note: string;
  /** Written before it, for the same test of the originals. */
  readonly #stamp: string;

  /** `dir` is the folder for the checkout's records. */
  constructor(folders: { from: string; to: string; dir: string }, relocation: Relocation) {
    this.#from = new Folder(folders.from);
    this.#to = new Folder(folders.to);
    this.#relocation = relocation;
    this.#note = noteIn(folders.dir);
    this.#stamp = path.join(folders.dir, "supplies.stamp");
  }

  /** Makes these paths what the user has, by copying what either side has changed. Returns those that cannot be read. */
  async sync(entries: readonly string[], { signal, onProgress }: SyncOptions = {}): Promise<string[]> {
    if (entries.length === 0) return [];
    const isWanted = withinAny(entries);
    const inodes = new Map(readNote(this.#note, Synced)?.inodes.filter(([entry]) => isWanted(entry)));
    await stampAndTick(`${this.#stamp}.new`);
    onProgress?.("Comparing the dependencies and other ignored files with yours");
    const stale = await this.#stale(entries, inodes, signal);
    if (stale.length === 0) return [];

    fs.rmSync(this.#note, { force: true });
    onProgress?.("Copying the dependencies and other ignored files");
    const failed = await this.copy(stale, signal);
    const [isStale, whole] = [withinAny(stale), new Set(entries)];
    for (const entry of [...inodes.keys()].filter(isStale)) inodes.delete(entry);
    for (const entry of stale.filter((part) => this.#to.stat(part))) {
      this.#relocation.tree(entry, whole.has(entry));
      if (whole.has(entry) || this.#to.stat(entry)?.isDirectory()) this.#record(entry, inodes);
    }
    const unreadable = entries.filter((entry) => failed.some(withinAny([entry])));
    for (const entry of unreadable) inodes.delete(entry);
    fs.renameSync(`${this.#stamp}.new`, this.#stamp);
    writeNote(this.#note, { version: 1, entries, inodes: [...inodes] });
    await tickPast(this.#note);
    return unreadable;
  }

  /** Makes these paths exactly what the user has, with nothing rewritten. Returns those that cannot be read. */
  async copy(entries: readonly string[], signal?: AbortSignal): Promise<string[]> {
    const reachable = entries.filter((entry) => this.#to.blocker(entry) === undefined);
    for (const entry of reachable) await removePath(path.join(this.#to.root, entry));
    const present = reachable.filter((entry) => this.#original(entry));
    return clonePaths(present, { from: this.#from.root, to: this.#to.root }, signal);
  }

  /** Copies those of these paths that are missing, and leaves the others as they are. */
  async fillIn(entries: readonly string[], signal?: AbortSignal): Promise<void> {
    const missing = entries.filter((entry) => !this.#to.stat(entry));
    await this.copy(missing, signal);
    for (const entry of missing.filter((one) => this.#to.stat(one))) this.#relocation.tree(entry);
  }

  /** The topmost paths at which the two sides may differ. */
  async #stale(entries: readonly string[], inodes: ReadonlyMap<string, string>, signal?: AbortSignal) {
    const isKnown = (entry: string) => inodes.has(entry) && inodes.get(entry) === this.#inodesOf(entry);
    const known = entries.filter(isKnown);
    const changed = await Promise.all([
      changedSince(this.#stamp, this.#from, known, signal),
      changedSince(this.#note, this.#to, known, signal),
    ]);
    if (changed.includes(undefined)) return [...entries];
    const stale = new Set(entries.filter((entry) => !isKnown(entry)));
    for (const entry of new Set(changed.flatMap((paths) => paths ?? []))) {
      const isSameFolder = isKnown(entry) && this.#to.stat(entry)?.isDirectory();
      for (const part of isSameFolder ? this.#reconcile(entry) : [entry]) stale.add(part);
    }
    const isStale = withinAny(stale);
    const parts = [...stale].filter((entry) => !isStale(path.posix.dirname(entry)));
    return parts.length <= MOST_PARTS ? parts : entries.filter((entry) => parts.some(withinAny([entry])));
  }

  /** Restores a folder's permissions, and gives the paths in it that only one side has. */
  #reconcile(folder: string): string[] {
    fs.chmodSync(this.#to.at(folder), fs.statSync(this.#from.at(folder)).mode);
    const [wanted, present] = [new Set(this.#from.names(folder)), new Set(this.#to.names(folder))];
    return [...wanted, ...present]
      .filter((name) => wanted.has(name) !== present.has(name))
      .map((name) => `${folder}/${name}`);
  }

  #record(entry: string, inodes: Map<string, string>): void {
    const pair = this.#inodesOf(entry);
    if (pair) inodes.set(entry, pair);
    if (!pair || !fs.lstatSync(this.#to.at(entry)).isDirectory()) return;
    for (const child of fs.readdirSync(this.#to.at(entry), { withFileTypes: true })) {
      if (child.isDirectory()) this.#record(`${entry}/${child.name}`, inodes);
    }
  }

  /** Undefined unless both sides have a file there, or both a folder. A link is cheap to copy again. */
  #inodesOf(entry: string): string | undefined {
    const copy = this.#to.stat(entry);
    const original = copy && !copy.isSymbolicLink() ? this.#original(entry, fs.statSync) : undefined;
    return copy && original?.isDirectory() === copy.isDirectory() ? `${original.ino} ${copy.ino}` : undefined;
  }

  #original(entry: string, look: fs.StatSyncFn = fs.lstatSync): fs.Stats | undefined {
    try {
      return look(this.#from.at(entry));
    } catch {
      return undefined;
    }
  }
}

/** Removes the supplies that are small files, since `.env` and its like are not to lie in the pool between runs. */
export function dropSettings(dir: string, root: string): void {
  const checkout = new Folder(root);
  for (const entry of readNote(noteIn(dir), Synced)?.entries ?? []) {
    const stat = checkout.stat(entry);
    if (stat?.isFile() && stat.size <= LARGEST_SETTINGS_FILE) fs.unlinkSync(checkout.at(entry));
  }
}

function noteIn(dir: string): string {
  return path.join(dir, "supplies.json");
}

async function stampAndTick(file: string): Promise<void> {
  fs.writeFileSync(file, ".");
  await tickPast(file);
}

/** File times are coarse, and a write in the same tick as `file` would not count as newer. */
async function tickPast(file: string): Promise<void> {
  const [probe, written] = [`${file}.tick`, fs.statSync(file).mtimeMs];
  for (fs.writeFileSync(probe, "."); fs.statSync(probe).mtimeMs === written; fs.writeFileSync(probe, "."))
    await sleep(1);
}
