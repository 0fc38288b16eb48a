import type { ObjectId } from "@twokey/core";
import { fromBytes, pathBytes } from "../git/path-list.ts";
import { readLoose } from "./loose.ts";
import type { TreeChange, TreeEntry } from "./store.ts";

export const FOLDER_MODE = "40000";
const USUAL_MODE = /^(?:40000|100644|100755|120000)$/;
/** Past this many folders to read, git is the quicker way. */
const MOST_FOLDERS = 64;

/** One folder's entries, by name. */
export type Listing = Map<string, TreeEntry>;

/** A tree object is a row of "<mode> <name>\0" and twenty bytes of id for each entry. */
export function parseTree(bytes: Buffer): Listing {
  const listing: Listing = new Map();
  for (let at = 0; at < bytes.length; ) {
    const [space, end] = [bytes.indexOf(0x20, at), bytes.indexOf(0, at)];
    const entry = { mode: bytes.toString("latin1", at, space), id: bytes.toString("hex", end + 1, end + 21) };
    listing.set(fromBytes(bytes.subarray(space + 1, end)), entry);
    at = end + 21;
  }
  return listing;
}

/** Git sorts by bytes, and a folder as if its name ended in a slash. */
export function treeBytes(listing: Listing): Buffer {
  const rows = [...listing].map(([name, { mode, id }]) => ({
    key: pathBytes(mode === FOLDER_MODE ? `${name}/` : name),
    bytes: [pathBytes(`${mode} ${name}\0`), Buffer.from(id, "hex")],
  }));
  return Buffer.concat(rows.sort((a, b) => Buffer.compare(a.key, b.key)).flatMap((row) => row.bytes));
}

/** What `git diff-tree -r` would say, in its order, if a few loose folders are enough to tell. No `from` is an empty tree. */
export function smallDifference(gitdir: string, from: ObjectId | undefined, to: ObjectId): TreeChange[] | undefined {
  const changes: TreeChange[] = [];
  const pending: { prefix: string; sides: (ObjectId | undefined)[] }[] = [{ prefix: "", sides: [from, to] }];
  for (const { prefix, sides } of pending) {
    if (pending.length > MOST_FOLDERS) return undefined;
    const [old, now] = sides.map((id) => (id === undefined ? Buffer.alloc(0) : readLoose(gitdir, "tree", id)));
    if (!old || !now) return undefined;
    const listings = [parseTree(old), parseTree(now)];
    for (const name of new Set(listings.flatMap((listing) => [...listing.keys()]))) {
      const pair = listings.map((listing) => listing.get(name));
      if (pair[0]?.id === pair[1]?.id && pair[0]?.mode === pair[1]?.mode) continue;
      if (pair.some((entry) => entry && !USUAL_MODE.test(entry.mode))) return undefined;
      const folders = pair.map((entry) => (entry?.mode === FOLDER_MODE ? entry.id : undefined));
      if (folders.some(Boolean)) pending.push({ prefix: `${prefix}${name}/`, sides: folders });
      const [before, after] = pair.map((entry) => (entry?.mode === FOLDER_MODE ? undefined : entry));
      const path = prefix + name;
      if (before && after) changes.push({ path, change: "modified", before, after });
      else if (before) changes.push({ path, change: "deleted", before });
      else if (after) changes.push({ path, change: "added", after });
    }
  }
  return inGitOrder(changes, ({ path }) => path);
}

export function inGitOrder<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: pathBytes(pathOf(item)) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ item }) => item);
}
