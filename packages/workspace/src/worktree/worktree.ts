import fs from "node:fs";
import path from "node:path";
import type { ObjectId, Project, Start } from "@twokey/core";
import { apart, endingIn } from "../git/path-list.ts";
import { askRepository } from "../git/run-git.ts";
import type { Store } from "../store/store.ts";
import { IgnoreRules, readExcludes, readRules, ruleForFolder, SealedRules, splitToolFolders } from "./ignore-rules.ts";
import { IndexFile } from "./index-file.ts";
import { keptPaths, takeSnapshot } from "./snapshot.ts";

const PAUSE_MS = 500;

/** Takes snapshots of the user's folder. It reads their repository once, at Seal, and never writes to it. */
export class Worktree {
  readonly project: Project;
  readonly store: Store;
  /** Always describes a start tree. Snapshots work on a copy, so no file stays in one because it was in the last. */
  readonly #index: IndexFile;
  readonly #kept = new Set<string>();
  readonly #overlooked = new Set<string>();
  #base?: { start: Start; rules: SealedRules };
  #lastSeen?: ObjectId;
  #lookedAt = Number.NEGATIVE_INFINITY;

  constructor(project: Project, store: Store) {
    this.project = project;
    this.store = store;
    this.#index = new IndexFile(store, project.root, path.join(store.dir, "start.index"));
  }

  /**
   * Snapshots the folder as it is, uncommitted work included, and freezes the rules for what is ignored. A stand-in is
   * `given` the rules from outside the tree, in place of this machine's.
   */
  async captureStart(given?: Pick<IgnoreRules, "excludes" | "files">): Promise<Start> {
    this.#lookedAt = performance.now();
    const excludesFile = this.store.scratchPath();
    const index = this.#index;
    const excluding = given ? Promise.resolve(given.excludes) : readExcludes(this.project);
    const scanning = Promise.all([this.#trackedPaths(), index.stale(), index.names()]);
    const strays = index.strays();
    const [[tracked, stale, indexed], unindexed] = await Promise.all([
      scanning,
      excluding.then((excludes) => {
        fs.writeFileSync(excludesFile, excludes);
        return index.unindexed(excludesFile, strays);
      }),
    ]);
    const { folders, rest } = splitToolFolders(unindexed);
    const [untracked, unseen] = apart(indexed, tracked);
    const ignoredNow = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
    const nowIgnored = new Set(await index.among(untracked, ignoredNow, excludesFile));
    const dropped = new Set(untracked.filter((file) => nowIgnored.has(file)));
    const added = new Set(rest);
    const trackedButIgnored = unseen.filter((file) => !added.has(file) && this.#isFile(file));
    const remove = [...stale.gone, ...dropped];
    const tree = await this.#moveIndex({
      remove,
      add: [...stale.touched.filter((file) => !dropped.has(file)), ...rest, ...trackedButIgnored],
    });
    const entries = index.entries();
    if (entries) this.store.remember(tree, () => entries.listing());

    fs.appendFileSync(excludesFile, folders.map(ruleForFolder).join(""));
    const hasSamePaths = remove.length + rest.length + trackedButIgnored.length === 0;
    const outside = (hasSamePaths && strays) || (await index.others());
    const rules = await this.#describeIgnored(
      excludesFile,
      endingIn(indexed, ".gitignore").concat(rest, trackedButIgnored),
      outside,
    );
    if (given) rules.files = [...new Map([...given.files, ...rules.files])];
    const start = { tree, ignoreRules: await this.store.putRecord(rules) };
    this.#base = { start, rules: new SealedRules(this.store, rules) };
    this.#lastSeen = tree;
    return start;
  }

  /** The folder as it is now: every file of the start tree, and each new one that neither then nor now is ignored. */
  async snapshot(start: Start): Promise<ObjectId> {
    const rules = await this.#baseOn(start);
    this.#lookedAt = performance.now();
    const tree = await takeSnapshot({ index: this.#index, base: start.tree, rules, keep: [...this.#kept] });
    this.#lastSeen = tree;
    const changes = this.#overlooked.size > 0 ? await this.store.changes(start.tree, tree) : [];
    const undone = changes.filter((change) => this.#overlooked.has(change.path));
    return undone.length > 0 ? this.store.patch(tree, new Map(undone.map((one) => [one.path, one.before]))) : tree;
  }

  /** A snapshot, unless the last was taken so short a while ago that nobody has had the time for an edit. */
  async snapshotAfterPause(start: Start): Promise<ObjectId | undefined> {
    return performance.now() - this.#lookedAt < PAUSE_MS ? undefined : this.snapshot(start);
  }

  /** A snapshot, or the start tree if the folder was seen to hold just that so short a while ago. */
  async snapshotNearStart(start: Start): Promise<ObjectId> {
    if (this.#lastSeen !== start.tree || this.#kept.size > 0) return this.snapshot(start);
    return (await this.snapshotAfterPause(start)) ?? start.tree;
  }

  /** From now on, every snapshot has these files as the start tree has them. */
  overlook(files: readonly string[]): void {
    for (const file of files) this.#overlooked.add(file);
  }

  /** From now on these files and folders, given from the root, join every snapshot even when they are ignored. */
  keep(paths: readonly string[]): void {
    for (const entry of keptPaths(paths)) this.#kept.add(entry);
  }

  /** What is in the folder now and in no snapshot; a folder ends in a slash. */
  async leftOut(start: Start, tree: ObjectId): Promise<string[]> {
    await this.#baseOn(start);
    const strays = this.#index.strays(tree);
    if (strays?.length === 0) return [];
    const index = this.#index.copy();
    if (tree !== start.tree) await index.git(["read-tree", "--reset", tree]);
    const listing = ["ls-files", "-z", "--others", "--directory", "--no-empty-directory"];
    return index.among(strays, listing).finally(() => index.discard());
  }

  /** Brings the index itself up to date for these paths, and returns its tree. */
  async #moveIndex(paths: { remove: string[]; add: string[] }): Promise<ObjectId> {
    const quickly = await this.#index.updateQuickly(paths);
    if (quickly) return quickly;
    const copy = this.#index.copy();
    const tree = await copy.update(paths);
    if (fs.existsSync(copy.path)) fs.renameSync(copy.path, this.#index.path);
    this.#index.note(tree);
    return tree;
  }

  async #baseOn(start: Start): Promise<SealedRules> {
    if (this.#base?.start.tree !== start.tree || this.#base.start.ignoreRules !== start.ignoreRules) {
      const index = this.#index.copy();
      await index.git(["read-tree", "--reset", start.tree]);
      await index.git(["update-index", "-q", "--refresh"], { accept: [1] });
      fs.renameSync(index.path, this.#index.path);
      this.#index.note(start.tree);
      const rules = await this.store.getRecord(start.ignoreRules, IgnoreRules);
      this.#base = { start, rules: new SealedRules(this.store, rules) };
    }
    return this.#base.rules;
  }

  async #describeIgnored(
    excludesFile: string,
    files: readonly string[],
    outside: readonly string[],
  ): Promise<IgnoreRules> {
    // Only what the index lacks can be ignored or empty, so git need not look at every other file again.
    const ask = (args: readonly string[]) => this.#index.among(outside, args, excludesFile);
    const [status, bare] = await Promise.all([
      ask(["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "-uall"]),
      ask(["ls-files", "-z", "--others", "--directory", "--exclude-standard"]),
    ]);
    const present = status.flatMap((row) => (row.startsWith("!! ") ? [row.slice(3)] : []));
    const ruleFiles = files.concat(present).filter((file) => /(?:^|\/)\.gitignore\/?$/.test(file));
    return {
      version: 1,
      excludes: fs.readFileSync(excludesFile, "utf8"),
      files: ruleFiles.sort().map((file) => [file, readRules(path.join(this.project.root, file))]),
      present,
      emptyFolders: bare.filter((entry) => entry.endsWith("/")),
    };
  }

  async #trackedPaths(): Promise<Buffer> {
    if (!this.project.isRepository) return Buffer.alloc(0);
    return askRepository(this.project.root, ["ls-files", "-z", "--recurse-submodules"]);
  }

  #isFile(file: string): boolean {
    return this.#index.folder.stat(file)?.isDirectory() === false;
  }
}
