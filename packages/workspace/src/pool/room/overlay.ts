import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { removePath } from "../../copy.ts";
import { Folder } from "../../folder.ts";
import { parentsOf } from "../../git/path-list.ts";
import { readNote, writeNote } from "../../note.ts";

const Covered = z.object({ version: z.literal(1), files: z.array(z.string()) });

/** Where a tree has files among a room's ignored ones, keeps what they cover, so that the next tree finds it again. */
export class Overlay {
  readonly #room: Folder;
  readonly #aside: Folder;
  readonly #note: string;

  /** `root` is the room's checkout, and `dir` the folder for its records. */
  constructor(root: string, dir: string) {
    this.#room = new Folder(root);
    this.#aside = new Folder(path.join(dir, "covered"));
    this.#note = path.join(dir, "covered.json");
  }

  /** The places that the tree's own files take. */
  get files(): string[] {
    return readNote(this.#note, Covered)?.files ?? [];
  }

  /** Moves aside whatever is where these files are about to be written. */
  makeWay(files: readonly string[]): void {
    if (files.length === 0) return;
    const places = [...new Set([...this.files, ...files.map((file) => this.#room.blocker(file) ?? file)])];
    const known = new Set(this.files);
    writeNote(this.#note, { version: 1, files: places });
    for (const place of places) {
      if (known.has(place) || !this.#room.stat(place) || !this.#aside.makeParents(place)) continue;
      fs.renameSync(this.#room.at(place), this.#aside.at(place));
    }
  }

  /** Puts back what was moved aside, except where one of `staying` still is. */
  async restore(staying: readonly string[]): Promise<void> {
    const places = this.files;
    const taken = new Set(staying.flatMap((file) => [...parentsOf(file), file]));
    if (places.every((place) => taken.has(place))) return;
    for (const place of places) {
      if (taken.has(place) || !this.#aside.stat(place) || !this.#room.makeParents(place)) continue;
      await removePath(path.join(this.#room.root, place));
      fs.renameSync(this.#aside.at(place), this.#room.at(place));
    }
    writeNote(this.#note, { version: 1, files: places.filter((place) => taken.has(place)) });
  }

  /** Takes the tree's files away, and puts back all that they covered. */
  async lift(): Promise<void> {
    for (const place of this.files) {
      if (this.#room.stat(place)) await removePath(path.join(this.#room.root, place));
      this.#room.removeFile(place);
    }
    await this.restore([]);
  }

  async clear(): Promise<void> {
    for (const record of [this.#note, this.#aside.root]) await removePath(record);
  }
}
