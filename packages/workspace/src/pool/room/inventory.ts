import fs from "node:fs";
import path from "node:path";
import { parseStored } from "@twokey/core/internal";
import * as z from "zod";
import { clonePaths, removePath } from "../../copy.ts";
import { parentsOf, pathBytes } from "../../git/path-list.ts";
import type { IgnoredKind } from "../../ignored-kinds.ts";
import { writeAtomically } from "../../write-atomically.ts";

const Contents = z.object({
  version: z.literal(1),
  /** Ignored paths as they were cloned at Seal. */
  cloned: z.array(z.string()),
  /** What setup added to those. */
  installed: z.array(z.string()),
  /** The caller's name for the manifests that the dependencies match; absent while setup is unfinished. */
  installedFor: z.string().optional(),
  emptyFolders: z.array(z.string()),
});
type Contents = z.infer<typeof Contents>;

export function inventoryFile(dir: string): string {
  return path.join(dir, "inventory.json");
}

/** The ignored files that a room keeps from one tree to the next. The list is on disk, so that it outlasts a crash. */
export class Inventory {
  readonly #root: string;
  readonly #file: string;
  /** A copy of the cloned paths, made before the first install that could change them. */
  readonly #pristine: string;
  #contents?: Contents;

  /** `root` is the room's checkout, and `dir` the folder for its records. */
  constructor(root: string, dir: string) {
    this.#root = root;
    this.#file = inventoryFile(dir);
    this.#pristine = path.join(dir, "pristine");
    if (fs.existsSync(this.#file))
      this.#contents = parseStored(Contents, fs.readFileSync(this.#file, "utf8"), this.#file);
  }

  /** Absent until the room is populated. */
  get contents(): Readonly<Contents> | undefined {
    return this.#contents;
  }

  get paths(): string[] {
    const { cloned = [], installed = [] } = this.#contents ?? {};
    return [...cloned, ...installed];
  }

  populated(): Readonly<Contents> {
    if (!this.#contents) throw new Error("the clean room is not populated");
    return this.#contents;
  }

  open(sealed: Pick<Contents, "cloned" | "emptyFolders">): Promise<void> {
    return this.#save({ version: 1, installed: [], ...sealed });
  }

  /** Removes what setup added. */
  async beginInstall(): Promise<void> {
    const contents = this.populated();
    await this.#save({ ...contents, installed: [], installedFor: undefined });
    await this.#remove(contents.installed);
  }

  /** Puts the cloned paths back as they were at the first call, for a room that cannot go back to the user's folder. */
  async restorePristine(signal?: AbortSignal): Promise<void> {
    const contents = this.populated();
    if (fs.existsSync(this.#pristine)) {
      await this.#remove(contents.cloned);
      await clonePaths(contents.cloned, { from: this.#pristine, to: this.#root }, signal);
      return;
    }
    const draft = `${this.#pristine}.draft`;
    await removePath(draft);
    fs.mkdirSync(draft);
    await clonePaths(contents.cloned, { from: this.#root, to: draft }, signal);
    fs.renameSync(draft, this.#pristine);
  }

  async finishInstall(
    installedFor: string,
    newPaths: readonly string[],
    kindOf: (entry: string) => IgnoredKind,
  ): Promise<{ madeOutput: boolean }> {
    const added = newPaths.map((entry) => ({ entry, kind: kindOf(this.#isFolder(entry) ? `${entry}/` : entry) }));
    const lasting = added.filter(({ kind }) => kind === "dependency" || kind === "setting").map(({ entry }) => entry);
    const contents = this.populated();
    await this.#save({ ...contents, installed: [...contents.installed, ...lasting], installedFor });
    return { madeOutput: added.some(({ kind }) => kind === "output") };
  }

  /** Forgets the list. */
  async clear(): Promise<void> {
    this.#contents = undefined;
    for (const record of [this.#file, this.#pristine]) await removePath(record);
  }

  /** Never through a link: a check may have left one that leads to the user's own files. */
  async #remove(entries: readonly string[]): Promise<void> {
    for (const entry of entries) {
      if (parentsOf(entry).every((folder) => this.#isFolder(folder))) await removePath(path.join(this.#root, entry));
    }
  }

  #isFolder(entry: string): boolean {
    return fs.lstatSync(pathBytes(path.join(this.#root, entry)), { throwIfNoEntry: false })?.isDirectory() ?? false;
  }

  async #save(contents: Contents): Promise<void> {
    await writeAtomically(this.#file, JSON.stringify(contents));
    this.#contents = contents;
  }
}
