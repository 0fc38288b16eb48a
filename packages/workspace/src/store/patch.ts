import type { ObjectId } from "@twokey/core";
import { isPlainPath, parentsOf, pathBytes, splitNul } from "../git/path-list.ts";
import { writeSmallTree } from "./records.ts";
import type { Store, TreeEntry } from "./store.ts";

const FOLDER_MODE = "040000";
/** Each folder costs a flush to disk, so past this many git's index is the quicker way. */
const MOST_FOLDERS = 24;

type Edits = ReadonlyMap<string, TreeEntry | undefined>;

/**
 * Patches a tree by reading and writing only the folders on the way to each edit. Undefined where that does not suit:
 * many folders, an unusual path, or a file and a folder that trade places.
 */
export async function patchFolders(store: Store, tree: ObjectId, edits: Edits): Promise<ObjectId | undefined> {
  const files = [...edits.keys()];
  const folders = [...new Set(files.flatMap(parentsOf))];
  if (folders.length > MOST_FOLDERS || !files.every(isPlainPath) || folders.some((folder) => edits.has(folder)))
    return undefined;

  const listings = new Map(["", ...folders].map((folder) => [folder, new Map<string, TreeEntry>()]));
  const listingOf = (file: string) => listings.get(file.slice(0, Math.max(0, file.lastIndexOf("/"))));
  const args = ["ls-tree", "-t", "-z", tree, "--", ".", ...folders.map((folder) => `${folder}/`)];
  for (const row of splitNul(await store.git(args))) {
    listingOf(row.slice(53))?.set(row.slice(53), { mode: row.slice(0, 6), id: row.slice(12, 52) });
  }
  const modeOf = (file: string) => listingOf(file)?.get(file)?.mode;
  if (files.some((file) => modeOf(file) === FOLDER_MODE)) return undefined;
  if (folders.some((folder) => (modeOf(folder) ?? FOLDER_MODE) !== FOLDER_MODE)) return undefined;

  const put = (file: string, entry?: TreeEntry) =>
    entry ? listingOf(file)?.set(file, entry) : listingOf(file)?.delete(file);
  for (const [file, entry] of edits) put(file, entry);
  for (const folder of folders.sort((a, b) => b.length - a.length)) {
    const listing = listings.get(folder);
    put(
      folder,
      listing?.size ? { mode: FOLDER_MODE, id: await writeSmallTree(store.dir, treeBytes(listing)) } : undefined,
    );
  }
  return writeSmallTree(store.dir, treeBytes(listings.get("") ?? new Map()));
}

/** Git sorts by bytes, and a folder as if its name ended in a slash. */
function treeBytes(listing: ReadonlyMap<string, TreeEntry>): Buffer {
  const rows = [...listing].map(([file, { mode, id }]) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    return {
      key: pathBytes(mode === FOLDER_MODE ? `${name}/` : name),
      bytes: [pathBytes(`${mode.replace(/^0/, "")} ${name}\0`), Buffer.from(id, "hex")],
    };
  });
  return Buffer.concat(rows.sort((a, b) => Buffer.compare(a.key, b.key)).flatMap((row) => row.bytes));
}
