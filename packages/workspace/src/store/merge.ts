import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { parentsOf, splitNul, withinAny } from "../git/path-list.ts";
import { writeCommit } from "./objects.ts";
import type { Store } from "./store.ts";

interface Sides {
  base: ObjectId;
  ours: ObjectId;
  theirs: ObjectId;
}

interface Attempt {
  tree: ObjectId;
  /** The paths that git could not merge. */
  unmerged: Set<string>;
  /** The names under which git parked a file whose own path was taken. */
  parked: Set<string>;
  /** Every version of the unmerged files. */
  versions: Set<ObjectId>;
}

/** A three-way merge. At each of `conflicts` the tree has exactly what `ours` has; the rest is merged. */
export async function mergeTrees(store: Store, sides: Sides): Promise<{ tree: ObjectId; conflicts: string[] }> {
  const { base, ours, theirs } = sides;
  if (base === ours) return { tree: theirs, conflicts: [] };
  if (base === theirs || ours === theirs) return { tree: ours, conflicts: [] };

  await Promise.all([base, ours, theirs].map((side) => requireTree(store, side)));
  const { tree, unmerged, parked, versions } = await attempt(store, sides);
  if (unmerged.size === 0) return { tree, conflicts: [] };

  const [changes, moves] = await Promise.all([store.changes(ours, tree), renames(store, base, theirs)]);
  // Git reports a moved file under its new name alone. Undoing half of a move would lose the file.
  for (const { path: file, before, after } of changes)
    if (!after && before && versions.has(before.id)) unmerged.add(file);
  const changed = new Set(changes.map((change) => change.path));
  for (let known = 0; known < unmerged.size; ) {
    known = unmerged.size;
    const isAffected = touching(unmerged);
    for (const file of moves.filter((move) => move.some(isAffected)).flat()) {
      if (changed.has(file) && !isAffected(file)) unmerged.add(file);
    }
  }
  const isAffected = touching(unmerged);
  const clean = changes.filter((change) => !parked.has(change.path) && !isAffected(change.path));
  const edits = new Map(clean.map((change) => [change.path, change.after]));
  return { tree: await store.patch(ours, edits), conflicts: [...unmerged].sort() };
}

/** Git 2.39 takes a missing tree for an empty one, and would merge it as the removal of every file. */
async function requireTree(store: Store, tree: ObjectId): Promise<void> {
  if (fs.existsSync(path.join(store.dir, "objects", tree.slice(0, 2), tree.slice(2)))) return;
  await store.git(["cat-file", "-e", tree]).catch(() => {
    throw new Error(`cannot merge: the tree ${tree} is missing from ${store.dir}`);
  });
}

async function attempt(store: Store, { base, ours, theirs }: Sides): Promise<Attempt> {
  // Git 2.39 merges only commits. These are of no use afterwards, so they stay out of the store.
  const gitdir = store.scratchPath();
  const commit = (tree: ObjectId, parent?: ObjectId) => writeCommit(gitdir, tree, parent);
  try {
    const root = await commit(base);
    const tips = [await commit(ours, root), await commit(theirs, root)];
    const output = await store.git(["merge-tree", "--write-tree", "-z", ...tips], {
      config: { "merge.directoryRenames": "false" },
      borrowedObjects: path.join(gitdir, "objects"),
      accept: [1],
    });
    return readAttempt(splitNul(output), tips);
  } finally {
    fs.rmSync(gitdir, { recursive: true, force: true });
  }
}

/** The tree, a row for each unmerged version, an empty field, and then messages: a count, paths, a kind and a text. */
function readAttempt([tree, ...fields]: readonly string[], tips: readonly ObjectId[]): Attempt {
  if (!tree) throw new Error("git merge-tree gave no tree");
  const found: Attempt = { tree, unmerged: new Set(), parked: new Set(), versions: new Set() };
  const parking = new RegExp(`~(?:${tips.join("|")})(?:_\\d+)?$`);
  const note = (file: string) => {
    if (parking.test(file)) found.parked.add(file);
    found.unmerged.add(file.replace(parking, ""));
  };
  const gap = fields.includes("") ? fields.indexOf("") : fields.length;
  for (const row of fields.slice(0, gap)) {
    found.versions.add(row.slice(7, 47));
    note(row.slice(50));
  }
  for (let at = gap + 1; at < fields.length; at += Number(fields[at]) + 3) {
    const kindAt = at + 1 + Number(fields[at]);
    if (fields[kindAt]?.startsWith("CONFLICT")) fields.slice(at + 1, kindAt).forEach(note);
  }
  return found;
}

/** Pairs of an old path and a new one. */
async function renames(store: Store, from: ObjectId, to: ObjectId): Promise<string[][]> {
  const args = ["diff-tree", "-r", "-z", "-M", "-l7000", "--diff-filter=R", "--name-status", from, to];
  const fields = splitNul(await store.git(args));
  return fields.flatMap((_, at) => (at % 3 === 0 ? [fields.slice(at + 1, at + 3)] : []));
}

/** Whether a path is one of these, lies below one, or stands where one needs a folder. */
function touching(paths: ReadonlySet<string>): (file: string) => boolean {
  const [isBelow, above] = [withinAny(paths), new Set([...paths].flatMap(parentsOf))];
  return (file) => isBelow(file) || above.has(file);
}

/** `mergeTrees` in one store. */
export type MergeTrees = (sides: Parameters<typeof mergeTrees>[1]) => ReturnType<typeof mergeTrees>;
