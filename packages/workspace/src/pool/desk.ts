import fs from "node:fs";
import path from "node:path";
import type { ObjectId, RunId } from "@twokey/core";
import type { Environment } from "../environment.ts";
import { Folder } from "../folder.ts";
import { withinAny } from "../git/path-list.ts";
import { Checkout } from "../room/checkout.ts";
import { removePath } from "../room/clone.ts";
import { Relocation } from "../room/relocation.ts";
import { LINK_MODE } from "../store/store.ts";
import { takeSnapshot } from "../worktree/snapshot.ts";
import { Clones } from "./clones.ts";
import { overridesFor } from "./environment.ts";
import { type Lease, readLease, writeLease } from "./lease.ts";
import { linksMovedBack, type MovedLink, moveLinks } from "./links.ts";
import type { Source } from "./source.ts";
import { isStillSwept, noteSwept } from "./swept.ts";

interface View {
  base: ObjectId;
  keep: readonly string[];
}

/** One checkout of the pool, used by one holder after another. Its index always describes the holder's base tree. */
export class Desk {
  readonly dir: string;
  readonly root: string;
  readonly #source: Source;
  readonly #runId: RunId;
  readonly #folder: Folder;
  readonly #relocation: Relocation;
  readonly #checkout: Checkout;
  readonly #clones: Clones;
  /** Present while someone holds the checkout. */
  #lease?: Lease;
  /** The folders of the tree in the index, once this process has put one there. */
  #folders?: readonly string[];
  #lastStep: Promise<unknown> = Promise.resolve();

  constructor(source: Source, dir: string, runId: RunId) {
    const { store, project } = source;
    this.dir = dir;
    // An agent sees the real path as its working folder, and may write that into a link.
    this.root = path.join(fs.realpathSync(dir), "checkout", path.basename(project.root));
    this.#source = source;
    this.#runId = runId;
    this.#folder = new Folder(this.root);
    this.#relocation = new Relocation(project.root, this.root);
    this.#checkout = new Checkout(store, this.root, path.join(dir, "index"));
    this.#clones = new Clones({ from: project.root, to: this.root, dir }, this.#relocation);
    const lease = readLease(dir);
    if (lease?.isOpen && lease.runId === runId) this.#lease = lease;
  }

  get holder(): string | undefined {
    return this.#lease?.holder;
  }

  environment(): Environment {
    return overridesFor(this.root, this.#relocation, process.env);
  }

  open(holder: string, what: View & { tree: ObjectId }, signal?: AbortSignal): Promise<void> {
    this.#lease ??= { version: 1, runId: this.#runId, holder, isOpen: true };
    const lease = this.#lease;
    return this.#inTurn(async () => {
      if (lease.contents?.tree !== what.tree || !fs.existsSync(this.root)) {
        this.#save(lease, undefined);
        const links = await this.#setOut(what, signal);
        this.#save(lease, { tree: what.tree, links });
      }
      for (const entry of what.keep) this.#folder.makeParents(entry);
    });
  }

  /** Undefined unless the checkout is the holder's and fully set out. */
  async snapshot(holder: string, { base, keep }: View): Promise<ObjectId | undefined> {
    const lease = this.#lease;
    if (lease?.holder !== holder) return undefined;
    return this.#inTurn(async () => {
      if (!lease.contents || !fs.existsSync(this.root)) return undefined;
      const { links } = lease.contents;
      if (!this.#checkout.describes(base)) this.#folders = undefined;
      const place = { store: this.#source.store, folder: this.#folder, relocation: this.#relocation };
      const [{ sealed }, index] = await Promise.all([this.#source.rules(), this.#checkout.indexOf(base)]);
      const standIns = (files: readonly string[]) => linksMovedBack(place, links, files);
      const tree = await takeSnapshot({ index, base, rules: sealed, keep, standIns });
      if (tree !== lease.contents.tree) this.#save(lease, { tree, links });
      return tree;
    });
  }

  close(): void {
    if (this.#lease) writeLease(this.dir, { ...this.#lease, isOpen: false, contents: undefined });
    this.#lease = undefined;
  }

  /** Removes all but the tracked files. */
  vacate(): Promise<void> {
    this.close();
    return this.#inTurn(async () => {
      this.#clones.forget();
      await this.#checkout.sweep();
      await this.#removeRepositories(this.#folders ?? ["."]);
      if (this.#folders) noteSwept(this.dir, this.#folders);
    });
  }

  async #setOut({ base, tree, keep }: View & { tree: ObjectId }, signal?: AbortSignal): Promise<MovedLink[]> {
    signal?.throwIfAborted();
    const isSwept = isStillSwept(this.dir, this.#folder);
    this.#folders = undefined;
    const planning = this.#source.setting(base, tree);
    const kept = planning.then(
      ({ cloned }) => cloned,
      () => [],
    );
    await this.#checkout.hold(base, kept, isSwept);
    const { layout, cloned, emptyFolders, writes, removals } = await planning;
    if (!isSwept) await this.#removeRepositories(layout.folders);
    this.#folders = layout.folders;
    await this.#lendHistory();
    await this.#clones.renew(cloned, signal);
    // What joins the snapshot must not have the checkout's path written into it.
    const [isCloned, isKept] = [withinAny(cloned), withinAny(keep)];
    await this.#clones.copy([...keep.filter(isCloned), ...cloned.filter(isKept)], signal);
    for (const file of removals) this.#folder.removeFile(file);
    await this.#source.store.write(this.root, writes);
    for (const folder of emptyFolders) this.#folder.makeParents(`${folder}_`);
    signal?.throwIfAborted();
    const links = writes.flatMap((change) => (change.after?.mode === LINK_MODE ? change.path : []));
    return moveLinks(this.#folder, this.#relocation, [...new Set([...layout.links, ...links])]);
  }

  /** Git lists no `.git` among the files that it does not track. */
  async #removeRepositories(folders: readonly string[]): Promise<void> {
    for (const gitPath of folders.map((folder) => path.posix.join(folder, ".git"))) {
      const isThere = fs.existsSync(this.#folder.at(gitPath)) && this.#folder.stat(gitPath);
      if (isThere) await removePath(path.join(this.root, gitPath));
    }
  }

  async #lendHistory(): Promise<void> {
    if (!this.#source.history) return;
    const [{ record }] = await Promise.all([this.#source.rules(), this.#source.history.lendTo(this.root)]);
    // So that the agent's `git add` and `git clean` pass over what the user's would.
    fs.writeFileSync(path.join(this.root, ".git", "info", "exclude"), record.excludes);
  }

  /** A lease that was closed while a step was under way must not come back to life. */
  #save(lease: Lease, contents: Lease["contents"]): void {
    lease.contents = contents;
    if (lease === this.#lease) writeLease(this.dir, lease);
  }

  #inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.#lastStep.then(step, step);
    this.#lastStep = result;
    return result;
  }
}
