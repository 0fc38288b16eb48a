import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Project, Start } from "@twokey/core/internal";
import { splitNul } from "../git/path-list.ts";
import { askRepository } from "../git/run-git.ts";
import { worktreesWithin } from "../git/worktree-list.ts";
import type { Store } from "../store/store.ts";
import { IgnoreRules, readExcludes, readRules, ruleForFolder, SealedRules, splitToolFolders } from "./ignore-rules.ts";
import { IndexFile } from "./index-file.ts";
import { keptPaths, takeSnapshot } from "./snapshot.ts";

/** Takes snapshots of the user's folder. It reads their repository once, at Seal, and never writes to it. */
export class Worktree {
  readonly project: Project;
  readonly store: Store;
  /** Of the project's latest start tree. Every use works on a copy, so runs can share it. */
  readonly #index: IndexFile;
  readonly #kept = new Set<string>();
  readonly #overlooked = new Set<string>();
  #sealed?: { id: ObjectId; rules: SealedRules };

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
    const [excludes, worktrees, tracked] = await Promise.all([
      given?.excludes ?? readExcludes(this.project),
      worktreesWithin(this.project),
      this.#trackedPaths(),
    ]);
    const excludesFile = this.store.scratchPath();
    fs.writeFileSync(excludesFile, excludes + worktrees.map(ruleForFolder).join(""));
    return this.#index.withCopy(undefined, async (index) => {
      const { tree, files } = await this.#catchUp(index, tracked, excludesFile);
      const rules = await describeIgnored(index, files, excludesFile);
      if (given) rules.files = [...new Map([...given.files, ...rules.files])];
      if (fs.existsSync(index.path)) fs.renameSync(index.path, this.#index.path);
      return { tree, ignoreRules: await this.store.putRecord(rules) };
    });
  }

  /** The folder as it is now: every file of the start tree, and each new one that neither then nor now is ignored. */
  async snapshot(start: Start): Promise<ObjectId> {
    const rules = await this.#rulesOf(start);
    const tree = await takeSnapshot({ index: this.#index, base: start.tree, rules, keep: [...this.#kept] });
    const changes = this.#overlooked.size > 0 ? await this.store.changes(start.tree, tree) : [];
    const undone = changes.filter((change) => this.#overlooked.has(change.path));
    return undone.length > 0 ? this.store.patch(tree, new Map(undone.map((one) => [one.path, one.before]))) : tree;
  }

  /** From now on, every snapshot has these files as the start tree has them. */
  overlook(files: readonly string[]): void {
    for (const file of files) this.#overlooked.add(file);
  }

  /** From now on these files and folders, given from the root, join every snapshot even when they are ignored. */
  keep(paths: readonly string[]): void {
    for (const entry of keptPaths(paths)) this.#kept.add(entry);
  }

  /** What is in the folder now and not in `tree`; a folder ends in a slash. */
  leftOut(tree: ObjectId): Promise<string[]> {
    const listing = ["ls-files", "-z", "--others", "--directory", "--no-empty-directory"];
    return this.#index.withCopy(tree, (index) => index.paths(listing));
  }

  /** Brings the index up to date with the folder, and adds a rule for each virtual environment and cache in it. */
  async #catchUp(index: IndexFile, tracked: ReadonlySet<string>, excludesFile: string) {
    const [stale, indexed, ignored, unindexed] = await Promise.all([
      index.stale(),
      index.paths(["ls-files", "-z"]),
      index.paths(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"], excludesFile),
      index.unindexed(excludesFile),
    ]);
    const { folders, rest } = splitToolFolders(unindexed);
    fs.appendFileSync(excludesFile, folders.map(ruleForFolder).join(""));
    const dropped = new Set(ignored.filter((file) => !tracked.has(file)));
    const seen = new Set([...indexed, ...rest]);
    const trackedButIgnored = [...tracked].filter(
      (file) => !seen.has(file) && index.folder.stat(file)?.isDirectory() === false,
    );
    const tree = await index.update({
      remove: [...stale.gone, ...dropped],
      add: [...stale.touched.filter((file) => !dropped.has(file)), ...rest, ...trackedButIgnored],
    });
    return { tree, files: [...seen, ...trackedButIgnored] };
  }

  async #rulesOf({ ignoreRules: id }: Start): Promise<SealedRules> {
    if (this.#sealed?.id !== id)
      this.#sealed = { id, rules: new SealedRules(this.store, await this.store.getRecord(id, IgnoreRules)) };
    return this.#sealed.rules;
  }

  async #trackedPaths(): Promise<Set<string>> {
    if (!this.project.isRepository) return new Set();
    return new Set(splitNul(await askRepository(this.project.root, ["ls-files", "-z", "--recurse-submodules"])));
  }
}

async function describeIgnored(index: IndexFile, files: readonly string[], excludesFile: string): Promise<IgnoreRules> {
  const [status, bare] = await Promise.all([
    index.paths(
      ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "-uall"],
      excludesFile,
    ),
    index.paths(["ls-files", "-z", "--others", "--directory", "--exclude-standard"], excludesFile),
  ]);
  const present = status.flatMap((row) => (row.startsWith("!! ") ? [row.slice(3)] : []));
  const ruleFiles = files.concat(present).filter((file) => /(?:^|\/)\.gitignore\/?$/.test(file));
  return {
    version: 1,
    excludes: fs.readFileSync(excludesFile, "utf8"),
    files: ruleFiles.sort().map((file) => [file, readRules(path.join(index.folder.root, file))]),
    present,
    emptyFolders: bare.filter((entry) => entry.endsWith("/")),
  };
}
