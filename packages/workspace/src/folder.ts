import fs from "node:fs";
import path from "node:path";
import { fromBytes, parentsOf, pathBytes } from "./git/path-list.ts";

/** Looks at and clears paths below a root, never through a link: one may lead to anyone's files. */
export class Folder {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  at(entry: string): Buffer {
    return pathBytes(path.join(this.root, entry));
  }

  /** Undefined if there is nothing there, or if the way there is not all real folders. */
  stat(entry: string): fs.Stats | undefined {
    return parentsOf(entry).every((parent) => this.#lstat(parent)?.isDirectory()) ? this.#lstat(entry) : undefined;
  }

  /** Whether a file system that ignores case has something at `entry`, under another spelling. */
  isSpelledOtherwise(entry: string): boolean {
    if (!this.ignoresCaseOf(entry) || !this.stat(entry)) return false;
    return [...parentsOf(entry), entry].some((part) => {
      const name = path.posix.basename(part).normalize();
      return !this.names(path.posix.dirname(part)).some((one) => one.normalize() === name);
    });
  }

  /** Whether what is at `entry` is found in capitals and in small letters alike. */
  ignoresCaseOf(entry: string): boolean {
    const [upper, lower] = [entry.toUpperCase(), entry.toLowerCase()];
    return upper !== lower && this.stat(upper) !== undefined && this.stat(lower) !== undefined;
  }

  names(folder: string): string[] {
    return fs.readdirSync(this.at(folder), "buffer").map(fromBytes);
  }

  /** The files and links at or below `entry`. Each `.git` is passed over, and told to `onRepository`. */
  files(entry: string, onRepository?: (gitPath: string) => void): string[] {
    const found: string[] = [];
    const visit = (file: string, kind: fs.Stats | undefined) => {
      if (path.posix.basename(file).toLowerCase() === ".git") onRepository?.(file);
      else if (kind?.isFile() || kind?.isSymbolicLink()) found.push(file);
      else if (kind?.isDirectory()) {
        for (const name of this.names(file)) visit(`${file}/${name}`, this.#lstat(`${file}/${name}`));
      }
    };
    if (!this.isSpelledOtherwise(entry)) visit(entry, this.stat(entry));
    return found;
  }

  /** The file or link that stands where `entry` needs a folder. */
  blocker(entry: string): string | undefined {
    const first = parentsOf(entry).find((parent) => !this.#lstat(parent)?.isDirectory());
    return first !== undefined && this.#lstat(first) ? first : undefined;
  }

  /** Makes the folders that lead to `entry`. Returns false if a file or link is in the way. */
  makeParents(entry: string): boolean {
    if (this.blocker(entry) !== undefined) return false;
    fs.mkdirSync(this.at(path.posix.dirname(entry)), { recursive: true });
    return true;
  }

  /** Removes a file or link, and then the folders that this leaves empty, up to one that is spared. */
  removeFile(file: string, spared: ReadonlySet<string> = new Set()): void {
    if (this.stat(file)?.isDirectory() === false && !this.isSpelledOtherwise(file)) fs.unlinkSync(this.at(file));
    for (const parent of parentsOf(file).reverse()) {
      const stat = this.stat(parent);
      if (!stat) continue;
      if (spared.has(parent) || !stat.isDirectory() || !this.#removeIfEmpty(parent)) return;
    }
  }

  /** It is tried first, since to list a folder for each file that leaves it is quadratic. */
  #removeIfEmpty(folder: string): boolean {
    try {
      fs.rmdirSync(this.at(folder));
      return true;
    } catch (error) {
      const isNotEmpty = error instanceof Error && "code" in error && error.code === "ENOTEMPTY";
      if (isNotEmpty || this.names(folder).length > 0) return false;
      throw error;
    }
  }

  #lstat(entry: string): fs.Stats | undefined {
    return fs.lstatSync(this.at(entry), { throwIfNoEntry: false });
  }
}
