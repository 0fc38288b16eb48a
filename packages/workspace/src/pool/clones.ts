import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runProcess } from "@twokey/process";
import * as z from "zod";
import { Folder } from "../folder.ts";
import { withinAny } from "../git/path-list.ts";
import { readNote, writeNote } from "../note.ts";
import { clonePaths, removePath } from "../room/clone.ts";
import type { Relocation } from "../room/relocation.ts";

const Cloned = z.object({
  version: z.literal(1),
  /** The inode of each cloned path and of each folder in it. A moved folder leaves no mark on what it holds. */
  inodes: z.array(z.tuple([z.string(), z.number()])),
});

/** A checkout's copies of the user's ignored files. What one holder did to them is undone for the next. */
export class Clones {
  readonly #from: Folder;
  readonly #to: Folder;
  readonly #relocation: Relocation;
  readonly #note: string;

  /** `dir` is the folder for the checkout's records. */
  constructor(folders: { from: string; to: string; dir: string }, relocation: Relocation) {
    this.#from = new Folder(folders.from);
    this.#to = new Folder(folders.to);
    this.#relocation = relocation;
    this.#note = path.join(folders.dir, "clones.json");
  }

  /** Makes these paths fresh clones, copying only what is missing or was changed since the last call. */
  async renew(entries: readonly string[], signal?: AbortSignal): Promise<void> {
    if (entries.length === 0) return;
    const inodes = new Map(readNote(this.#note, Cloned)?.inodes);
    const isKnown = (entry: string) => inodes.has(entry) && inodes.get(entry) === this.#to.stat(entry)?.ino;
    const changed = await this.#changed(entries.filter(isKnown), signal);
    const stale = new Set(entries.filter((entry) => !isKnown(entry)));
    if (changed.length + stale.size === 0) return;
    this.forget();

    for (const entry of changed) {
      const isSameFolder = isKnown(entry) && this.#to.stat(entry)?.isDirectory();
      for (const part of (isSameFolder ? this.#reconcile(entry) : undefined) ?? [entry]) stale.add(part);
    }
    const isStale = withinAny(stale);
    const tops = [...stale].filter((entry) => !isStale(path.posix.dirname(entry)) && this.#to.makeParents(entry));
    await this.copy(tops, signal);
    for (const entry of [...inodes.keys()].filter(isStale)) inodes.delete(entry);
    const whole = new Set(entries);
    for (const entry of tops) {
      this.#relocation.tree(entry, whole.has(entry));
      this.#record(entry, inodes);
    }
    writeNote(this.#note, { version: 1, inodes: [...inodes] });
    await this.#awaitNextTick();
  }

  /** Makes these paths exactly what the user has, with nothing rewritten. */
  async copy(entries: readonly string[], signal?: AbortSignal): Promise<void> {
    const reachable = entries.filter((entry) => this.#to.blocker(entry) === undefined);
    for (const entry of reachable) await removePath(path.join(this.#to.root, entry));
    await clonePaths(reachable, { from: this.#from.root, to: this.#to.root }, signal);
  }

  forget(): void {
    fs.rmSync(this.#note, { force: true });
  }

  /** By the time of the last change to the inode, which no program can set back. */
  async #changed(entries: readonly string[], signal?: AbortSignal): Promise<string[]> {
    const changed: string[] = [];
    for (let offset = 0; offset < entries.length; offset += 500) {
      const batch = entries.slice(offset, offset + 500);
      const lines: string[] = [];
      const { end } = await runProcess({
        command: "find",
        args: [...batch.map((entry) => `./${entry}`), "-cnewer", this.#note, "-print"],
        cwd: this.#to.root,
        env: process.env,
        signal,
        onLine: (line, stream) => stream === "stdout" && lines.push(line),
      });
      // A closed folder, or a name that does not survive as a line of text, leaves no way to tell what changed.
      const isInside = withinAny(batch);
      const isClear = lines.every((line) => line.startsWith("./") && isInside(line.slice(2)) && this.#to.stat(line));
      const isComplete = end.kind === "exited" && end.code === 0 && isClear;
      for (const entry of isComplete ? lines.map((line) => line.slice(2)) : batch) changed.push(entry);
    }
    return changed;
  }

  /** Restores a folder's permissions, and gives the paths in it that only one side has. Undefined if the user has none. */
  #reconcile(folder: string): string[] | undefined {
    if (!fs.existsSync(this.#from.at(`${folder}/`))) return undefined;
    fs.chmodSync(this.#to.at(folder), fs.statSync(this.#from.at(folder)).mode);
    const [wanted, present] = [new Set(this.#from.names(folder)), new Set(this.#to.names(folder))];
    return [...wanted, ...present]
      .filter((name) => wanted.has(name) !== present.has(name))
      .map((name) => `${folder}/${name}`);
  }

  #record(entry: string, inodes: Map<string, number>): void {
    const stat = fs.lstatSync(this.#to.at(entry), { throwIfNoEntry: false });
    if (stat) inodes.set(entry, stat.ino);
    if (!stat?.isDirectory()) return;
    for (const child of fs.readdirSync(this.#to.at(entry), { withFileTypes: true })) {
      if (child.isDirectory()) this.#record(`${entry}/${child.name}`, inodes);
    }
  }

  /** File times are coarse, and a write in the same tick as the note would not count as newer. */
  async #awaitNextTick(): Promise<void> {
    const [probe, noted] = [`${this.#note}.tick`, fs.statSync(this.#note).mtimeMs];
    for (fs.writeFileSync(probe, "."); fs.statSync(probe).mtimeMs === noted; fs.writeFileSync(probe, "."))
      await sleep(1);
  }
}
