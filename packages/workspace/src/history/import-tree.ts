import fs from "node:fs";
import path from "node:path";
import { type ObjectId, UsageError } from "@twokey/core";
import { writeBlobs } from "../store/blobs.ts";
import { LINK_MODE, type Store, type TreeEntry } from "../store/store.ts";
import { Repository, SUBMODULE_MODE } from "./repository.ts";

type Files = ReadonlyMap<string, TreeEntry>;

/**
 * Brings a commit or tree of the repository into the store, as a snapshot of its checkout would be. `snapshot` is the
 * folder as it is now, so only what differs from that is copied. Undefined if the repository does not have it.
 */
export async function importTree(
  store: Store,
  repository: Repository,
  { treeish, snapshot }: { treeish: string; snapshot: ObjectId },
): Promise<ObjectId | undefined> {
  const present = await store.list(snapshot);
  const wanted = await filesAt(store, repository, treeish, present);
  if (!wanted) return undefined;
  // Removals come first, since a file may have taken the place of a folder.
  const edits = new Map<string, TreeEntry | undefined>();
  for (const file of present.keys()) if (!wanted.has(file)) edits.set(file, undefined);
  for (const [file, entry] of wanted) {
    const held = present.get(file);
    if (held?.id !== entry.id || held.mode !== entry.mode) edits.set(file, entry);
  }
  return store.patch(snapshot, edits);
}

async function filesAt(
  store: Store,
  repository: Repository,
  treeish: string,
  present: Files,
): Promise<Files | undefined> {
  const listed = await repository.list(treeish);
  if (!listed) return undefined;
  const outside = await repository.outsideCheckout();
  const isLeftOut = (file: string) => outside.has(file) && !present.has(file);
  const files = new Map([...listed].filter(([file, { mode }]) => mode !== SUBMODULE_MODE && !isLeftOut(file)));
  const converted = await onlyConverted(repository, files, present);
  const differing = [...files].filter(([file, { id }]) => present.get(file)?.id !== id && !converted.has(file));
  const ids = await writeBlobs(store, await contentsOf(repository, differing, converted.size > 0));
  for (const [index, [file, { mode }]] of differing.entries()) files.set(file, { mode, id: ids[index] ?? "" });
  for (const [file, entry] of converted) files.set(file, entry);

  for (const [folder, { mode, id }] of listed) {
    if (mode !== SUBMODULE_MODE) continue;
    for (const [file, entry] of await submoduleAt(
      store,
      path.join(repository.root, folder),
      id,
      within(present, folder),
    ))
      files.set(`${folder}/${file}`, entry);
  }
  return files;
}

/** The files that differ from their blobs only by what git does at checkout, such as converting line ends. */
async function onlyConverted(repository: Repository, files: Files, present: Files): Promise<Files> {
  const candidates = [...files].flatMap(([file, { mode, id }]) => {
    const held = present.get(file);
    return held && held.id !== id && held.mode !== LINK_MODE ? [{ file, id, entry: { mode, id: held.id } }] : [];
  });
  const ids = await repository.idsIfCommitted(candidates.map(({ file }) => file));
  const converted = new Map(candidates.filter(({ id }, at) => ids[at] === id).map(({ file, entry }) => [file, entry]));
  // A change that brings conversions of its own could pass off an edit as one.
  const areRulesKept = [...files.keys(), ...present.keys()]
    .filter((file) => path.posix.basename(file) === ".gitattributes")
    .every((file) => files.get(file)?.id === present.get(file)?.id || converted.has(file));
  return areRulesKept ? converted : new Map();
}

async function contentsOf(
  repository: Repository,
  files: readonly [string, TreeEntry][],
  isConverting: boolean,
): Promise<Buffer[]> {
  const blobs = await repository.blobs(files.map(([, { id }]) => id));
  const contents: Buffer[] = [];
  for (const [index, [file, { mode, id }]] of files.entries()) {
    const blob = blobs[index];
    if (!blob) throw new UsageError(`the repository lacks the earlier content of ${file}; fetch its history in full`);
    contents.push(isConverting && mode !== LINK_MODE ? await repository.checkedOut(file, id) : blob);
  }
  return contents;
}

async function submoduleAt(store: Store, folder: string, commit: string, present: Files): Promise<Files> {
  if (!fs.existsSync(path.join(folder, ".git"))) return new Map();
  const files = await filesAt(store, new Repository(folder), commit, present);
  if (files) return files;
  throw new UsageError(`the submodule ${folder} lacks its earlier commit ${commit}; run \`git fetch\` in it`);
}

function within(files: Files, folder: string): Files {
  const inner = [...files].filter(([file]) => file.startsWith(`${folder}/`));
  return new Map(inner.map(([file, entry]) => [file.slice(folder.length + 1), entry]));
}
