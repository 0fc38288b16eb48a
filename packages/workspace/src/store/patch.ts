import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { isPlainPath, parentsOf } from "../git/path-list.ts";
import { beginWrite, readLoose } from "./loose.ts";
import type { Store, TreeEntry } from "./store.ts";
import { FOLDER_MODE, type Listing, parseTree, treeBytes } from "./trees.ts";

/** Each folder costs a flush to disk, so past this many git's index is the quicker way. */
const MOST_FOLDERS = 24;

type Edits = ReadonlyMap<string, TreeEntry | undefined>;

/**
 * Patches a tree by reading and writing only the folders on the way to each edit. Undefined where that does not suit:
 * many folders, an unusual path, or a file and a folder that trade places.
 */
export async function patchFolders(store: Store, tree: ObjectId, edits: Edits): Promise<ObjectId | undefined> {
  const files = [...edits.keys()];
  const folders = [...new Set(files.flatMap(parentsOf))].sort((a, b) => a.length - b.length);
  if (folders.length > MOST_FOLDERS || !files.every(isPlainPath) || folders.some((folder) => edits.has(folder)))
    return undefined;

  const read = async (id: ObjectId) =>
    parseTree(readLoose(store.dir, "tree", id) ?? (await store.git(["cat-file", "tree", id])));
  const root = await read(tree);
  const listings = new Map([[".", root]]);
  const holderOf = (file: string) => listings.get(path.posix.dirname(file));
  const entryOf = (file: string) => holderOf(file)?.get(path.posix.basename(file));
  for (const folder of folders) {
    const entry = entryOf(folder);
    if (entry && entry.mode !== FOLDER_MODE) return undefined;
    listings.set(folder, entry ? await read(entry.id) : new Map());
  }
  if (files.some((file) => entryOf(file)?.mode === FOLDER_MODE)) return undefined;

  const writes: Promise<void>[] = [];
  const write = (listing: Listing) => {
    const { id, written } = beginWrite(store.dir, "tree", treeBytes(listing));
    writes.push(written);
    return id;
  };
  const put = (file: string, entry?: TreeEntry) =>
    entry ? holderOf(file)?.set(path.posix.basename(file), entry) : holderOf(file)?.delete(path.posix.basename(file));
  try {
    for (const [file, entry] of edits) put(file, entry);
    for (const folder of folders.reverse()) {
      const listing = listings.get(folder);
      put(folder, listing?.size ? { mode: FOLDER_MODE, id: write(listing) } : undefined);
    }
    return write(root);
  } finally {
    await Promise.all(writes);
  }
}
