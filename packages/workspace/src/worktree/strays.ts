import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import * as z from "zod";
import { fromBytes, pathBytes } from "../git/path-list.ts";
import { readNote, writeNote } from "../note.ts";
import { readLoose } from "../store/loose.ts";
import { FOLDER_MODE, inGitOrder, parseTree } from "../store/trees.ts";

/**
 * Each stamp is a tree's id with the inode and change time of a folder. Its survey is what that folder held beside the
 * tree, as `name` or `name/`, and the tree's own folders there, as `name/id`, all joined by NULs.
 */
const Note = z.object({ version: z.literal(1), stamps: z.array(z.string()), surveys: z.array(z.string()) });

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. Some shared and remote ones leave a changed folder's times alone. */
const STAMPS_FOLDERS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];
/** Two changes within one tick of the file system's clock get the same time. */
const TICK_MS = { fine: 50, wholeSeconds: 2000 };
/** Fewer folders than this are read again sooner than the note is written. */
const WORTH_NOTING = 16;
const NOT_UTF8 = /[\udc80-\udcff]/;

/**
 * Finds what a folder holds beside a tree. A folder's change time moves with every name that comes or goes, and no
 * program can set it, so only the folders whose time has moved are read again.
 */
export class Strays {
  readonly #gitdir: string;
  readonly #root: string;
  readonly #note: string;
  #surveys?: Map<string, string>;

  constructor(gitdir: string, root: string, note: string) {
    this.#gitdir = gitdir;
    this.#root = root;
    this.#note = note;
  }

  /**
   * What `git ls-files --others --directory` lists, and each `.git` too; a folder ends in a slash. Undefined where git
   * must be asked.
   */
  beside(tree: ObjectId): string[] | undefined {
    try {
      const isStamped = process.platform === "linux" && STAMPS_FOLDERS.includes(fs.statfsSync(this.#root).type);
      return isStamped ? this.#walk(tree) : undefined;
    } catch {
      // Git has its own ways with a packed tree, and with a folder that is closed or is changing.
      return undefined;
    }
  }

  #walk(tree: ObjectId): string[] {
    this.#surveys ??= this.#noted();
    const surveys = this.#surveys;
    const [found, stamps]: [string[], string[]] = [[], []];
    const [now, device, known] = [Date.now(), fs.statSync(this.#root).dev, surveys.size];
    const visit = (prefix: string, id: ObjectId) => {
      const place = `${this.#root}/${prefix}`;
      const { dev, ino, ctimeMs } = fs.lstatSync(NOT_UTF8.test(prefix) ? pathBytes(place) : place);
      const stamp = `${id} ${ino} ${ctimeMs}`;
      let survey = dev === device ? surveys.get(stamp) : undefined;
      if (survey === undefined) {
        survey = this.#survey(place, id);
        if (now - ctimeMs > (ctimeMs % 1000 ? TICK_MS.fine : TICK_MS.wholeSeconds)) surveys.set(stamp, survey);
      }
      stamps.push(stamp);
      if (survey === "") return;
      for (const row of survey.split("\0")) {
        const end = row.indexOf("/") + 1;
        if (end === 0 || end === row.length) found.push(prefix + row);
        else visit(prefix + row.slice(0, end), row.slice(end));
      }
    };
    visit("", tree);
    if (surveys.size - known >= WORTH_NOTING) {
      const current = stamps.filter((stamp) => surveys.has(stamp));
      writeNote(this.#note, { version: 1, stamps: current, surveys: current.map((stamp) => surveys.get(stamp)) });
    }
    return inGitOrder(found, (entry) => entry);
  }

  #noted(): Map<string, string> {
    const { stamps = [], surveys = [] } = readNote(this.#note, Note) ?? {};
    return new Map(stamps.length === surveys.length ? stamps.map((stamp, at) => [stamp, surveys[at] ?? ""]) : []);
  }

  #survey(folder: string, id: ObjectId): string {
    const bytes = readLoose(this.#gitdir, "tree", id);
    if (!bytes) throw new Error(`the tree ${id} is not loose`);
    const unseen = parseTree(bytes);
    const rows: string[] = [];
    for (const entry of fs.readdirSync(pathBytes(folder), { withFileTypes: true, encoding: "buffer" })) {
      const name = fromBytes(entry.name);
      const tracked = unseen.get(name);
      unseen.delete(name);
      if (entry.isDirectory()) rows.push(`${name}/${tracked?.mode === FOLDER_MODE ? tracked.id : ""}`);
      else if ((!tracked || tracked.mode === FOLDER_MODE) && (entry.isFile() || entry.isSymbolicLink()))
        rows.push(name);
    }
    const isFound = (name: string) => fs.lstatSync(pathBytes(folder + name), { throwIfNoEntry: false });
    if ([...unseen.keys()].some(isFound)) throw new Error("the folder takes one spelling of a name for another");
    return rows.join("\0");
  }
}
