import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { type FileChange, parseStored } from "@twokey/core/internal";
import type * as z from "zod";
import { joinNul, pathBytes, splitNul } from "../git/path-list.ts";
import { type GitCall, isolatedEnv, oneLine, runGit } from "../git/run-git.ts";
import { Recent } from "../recent.ts";
import { writeAtomically } from "../write-atomically.ts";
import { readLooseBlob, writeBlob } from "./objects.ts";
import { newScratch, sweepScratch } from "./scratch.ts";

export interface TreeEntry {
  mode: string;
  id: ObjectId;
}

export interface TreeChange extends FileChange {
  before?: TreeEntry;
  after?: TreeEntry;
}

export interface StoreCall extends Pick<GitCall, "input" | "accept"> {
  workTree?: string;
  index?: string;
  /** Another folder of objects to read from. */
  borrowedObjects?: string;
  config?: Readonly<Record<string, string>>;
}

export const LINK_MODE = "120000";
/** What tells `git update-index` to drop a path. */
export const NO_ENTRY: TreeEntry = { mode: "0", id: "0".repeat(40) };

// This file outranks every .gitattributes, so files are stored byte for byte and none can opt out of diffs.
const ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !eol !diff !merge\n";
const LARGEST_TEXT = 4 * 1024 * 1024;
/** Deflate shrinks a file about a thousandfold at most, so one of this size on disk is within `LARGEST_TEXT`. */
const SURELY_SMALL = 4000;

/**
 * twokey's own git directory for one project. It shares no object, index, hook or setting with the user's
 * repository, so nothing that an agent does there can change or lose a snapshot.
 */
export class Store {
  readonly dir: string;
  readonly #listings = new Recent<ReadonlyMap<string, TreeEntry>>(4);
  readonly #differences = new Recent<string[]>(16);
  #scratch?: string;
  #scratchFiles = 0;

  /** Opens a store for reading. Use `create` to write to it. */
  constructor(dir: string) {
    this.dir = dir;
  }

  /** Creates the store if need be. Several processes may write to it, but only one at a time may call this. */
  static async create(dir: string): Promise<Store> {
    const attributes = path.join(dir, "info", "attributes");
    if (!fs.existsSync(attributes)) {
      fs.mkdirSync(path.dirname(attributes), { recursive: true });
      for (const lock of ["config.lock", "HEAD.lock"]) fs.rmSync(path.join(dir, lock), { force: true });
      await runGit(["init", "--quiet", "--bare", "--template=", "."], { cwd: dir, env: isolatedEnv() });
    }
    if (!fs.existsSync(attributes) || fs.readFileSync(attributes, "utf8") !== ATTRIBUTES)
      await writeAtomically(attributes, ATTRIBUTES);
    await sweepScratch(dir);
    return new Store(dir);
  }

  git(
    args: readonly string[],
    { workTree, index, borrowedObjects, config = {}, ...call }: StoreCall = {},
  ): Promise<Buffer> {
    const settings = Object.entries({
      "core.fsync": "objects",
      "core.fsyncMethod": "batch",
      "core.ignoreCase": "false",
      ...config,
    });
    const env = {
      ...isolatedEnv(),
      GIT_DIR: this.dir,
      ...(workTree && { GIT_WORK_TREE: workTree }),
      ...(index && { GIT_INDEX_FILE: index }),
      ...(borrowedObjects && { GIT_ALTERNATE_OBJECT_DIRECTORIES: path.relative(this.dir, borrowedObjects) }),
    };
    const flags = settings.flatMap(([key, value]) => ["-c", `${key}=${value}`]);
    return runGit([...flags, ...args], { ...call, cwd: workTree ?? this.dir, env });
  }

  /** A fresh path, which is cleared away once this process has ended. */
  scratchPath(): string {
    this.#scratch ??= newScratch(this.dir);
    return path.join(this.#scratch, String(this.#scratchFiles++));
  }

  /** A tree's files, in a map that is the caller's to change. */
  async list(tree: ObjectId): Promise<Map<string, TreeEntry>> {
    return new Map(await this.listing(tree));
  }

  listing(tree: ObjectId): Promise<ReadonlyMap<string, TreeEntry>> {
    return this.#listings.get(tree, async () => {
      const files = new Map<string, TreeEntry>();
      // "<mode> blob <id>\t<path>", all but the path of fixed width.
      for (const row of splitNul(await this.git(["ls-tree", "-r", "-z", tree]))) {
        files.set(row.slice(53), { mode: row.slice(0, 6), id: row.slice(12, 52) });
      }
      return files;
    });
  }

  async changes(from: ObjectId, to: ObjectId): Promise<TreeChange[]> {
    if (from === to) return [];
    const fields = await this.#differences.get(`${from} ${to}`, () =>
      this.git(["diff-tree", "-r", "-z", "--no-renames", from, to]).then(splitNul),
    );
    return fields.flatMap((summary, index): TreeChange[] => {
      if (index % 2 === 1) return [];
      const [oldMode = "", newMode = "", oldId = "", newId = "", status] = summary.slice(1).split(" ");
      const file = fields[index + 1] ?? "";
      const [before, after] = [
        { mode: oldMode, id: oldId },
        { mode: newMode, id: newId },
      ];
      if (status === "A") return [{ path: file, change: "added", after }];
      return [
        status === "D" ? { path: file, change: "deleted", before } : { path: file, change: "modified", before, after },
      ];
    });
  }

  /** A file's text, without a byte order mark; undefined for a link or a file too large to be source. */
  async readText({ mode, id }: TreeEntry): Promise<string | undefined> {
    if (mode === LINK_MODE) return undefined;
    const small = await readLooseBlob(this.dir, id, SURELY_SMALL);
    if (!small && Number(oneLine(await this.git(["cat-file", "-s", id]))) > LARGEST_TEXT) return undefined;
    return new TextDecoder().decode(small ?? (await this.git(["cat-file", "blob", id])));
  }

  /** The files among `globs` that contain one of the strings. */
  async grep(tree: ObjectId, strings: readonly string[], globs: readonly string[]): Promise<string[]> {
    const patterns = strings.flatMap((text) => ["-e", text]);
    const found = await this.git(["grep", "-lzIF", ...patterns, tree, "--", ...globs], { accept: [1] });
    return splitNul(found).map((name) => name.slice(tree.length + 1));
  }

  writeText(text: string): Promise<ObjectId> {
    return writeBlob(this.dir, Buffer.from(text));
  }

  /** `tree` with some paths replaced; an undefined entry removes its path. */
  async patch(tree: ObjectId, edits: ReadonlyMap<string, TreeEntry | undefined>): Promise<ObjectId> {
    if (edits.size === 0) return tree;
    const index = this.scratchPath();
    const rows = [...edits].map(([file, { mode, id } = NO_ENTRY]) => `${mode} ${id}\t${file}`);
    await this.git(["read-tree", tree], { index });
    await this.git(["update-index", "-z", "--replace", "--index-info"], { index, input: joinNul(rows) });
    const patched = oneLine(await this.git(["write-tree"], { index }));
    fs.rmSync(index);
    return patched;
  }

  /** Writes the `after` side of each change into a folder, and touches nothing else there. */
  async write(workTree: string, changes: readonly TreeChange[]): Promise<void> {
    for (const { path: file, after } of changes) {
      if (!after) fs.rmSync(pathBytes(path.join(workTree, file)), { force: true });
    }
    const rows = changes.flatMap(({ path: file, after }) => (after ? [`${after.mode} ${after.id}\t${file}`] : []));
    if (rows.length === 0) return;
    const index = this.scratchPath();
    await this.git(["update-index", "-z", "--index-info"], { index, input: joinNul(rows) });
    await this.git(["checkout-index", "--all", "--force"], { index, workTree });
    fs.rmSync(index);
  }

  /** Keeps data that is too large for the run log. The log holds its id, and so vouches for its content. */
  putRecord(value: unknown): Promise<ObjectId> {
    return this.writeText(JSON.stringify(value));
  }

  async getRecord<Value>(id: ObjectId, schema: z.ZodType<Value>): Promise<Value> {
    const [bytes, name] = [await readLooseBlob(this.dir, id), `the record ${id} in ${this.dir}`];
    if (!bytes) throw new Error(`${name} is missing, or was changed after it was written`);
    return parseStored(schema, bytes.toString(), name);
  }
}
