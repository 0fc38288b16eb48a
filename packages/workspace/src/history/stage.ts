import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { removePath } from "../copy.ts";
import { joinNul, pathBytes, withinAny } from "../git/path-list.ts";
import { Git } from "../git/user-git.ts";
import { isCheckout } from "../git/worktree-list.ts";
import { LINK_MODE, type Store, type TreeEntry } from "../store/store.ts";
import { Repository, SUBMODULE_MODE } from "./repository.ts";

/**
 * The tree that `git add` would make of a snapshot, on top of `parent`. It is built from the store, so what has happened
 * to the checkout since does not enter. With `since`, the snapshot that `parent` stands for, only their difference does.
 */
export async function stageSnapshot(
  own: Git,
  store: Store,
  { parent, snapshot, since }: { parent: string; snapshot: ObjectId; since?: ObjectId },
): Promise<string> {
  const [held = new Map<string, TreeEntry>(), wanted] = await Promise.all([
    new Repository(own.root).list(parent),
    store.list(snapshot),
  ]);
  const submodules = [...held].flatMap(([file, { mode }]) => (mode === SUBMODULE_MODE ? file : []));
  const isInSubmodule = withinAny(submodules);
  const changed = since
    ? (await store.changes(since, snapshot)).map((one) => one.path)
    : await differing(own, held, wanted);
  const stranded = since && changed.find(isInSubmodule);
  if (stranded) throw new Error(`${stranded} is in a submodule, which needs a commit of its own`);

  const paths = changed.filter((file) => !isInSubmodule(file));
  // What a run adds at an ignored path is in its snapshot only because the plan asks for it.
  const ignored = await ignoredAmong(own, since ? [] : paths.filter((file) => !held.has(file)));
  const written = paths.filter((file) => wanted.has(file) && !ignored.has(file));
  const rules = [...wanted.keys()].filter((file) => path.posix.basename(file) === ".gitattributes");
  const [folder, index] = [store.scratchPath(), store.scratchPath()];
  fs.mkdirSync(folder);
  try {
    await store.write(
      folder,
      [...new Set([...written, ...rules])].map((file) => ({ path: file, change: "added", after: wanted.get(file) })),
    );
    const gitDir = await own.line(["rev-parse", "--absolute-git-dir"]);
    const draft = new Git(folder, { GIT_DIR: gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index });
    const update = (flags: string[], rows: string[]) =>
      draft.run(["-c", "core.sparseCheckout=false", "update-index", "--add", "--replace", "-z", ...flags], {
        input: joinNul(rows),
      });
    await draft.run(["-c", "core.sparseCheckout=false", "read-tree", parent]);
    await update(
      ["--force-remove", "--stdin"],
      paths.filter((file) => !wanted.has(file)),
    );
    const filtered = await cleanInCheckout(own, folder, written, wanted);
    await update(
      ["--stdin"],
      written.filter((file) => !filtered.has(file)),
    );
    const entries = [...filtered, ...(since ? [] : await submoduleHeads(own, submodules))];
    await update(
      ["--index-info"],
      entries.map(([file, { mode, id }]) => `${mode} ${id}\t${file}`),
    );
    // Otherwise a partial clone would fetch every blob, to see that it exists.
    return await draft.line(["write-tree", "--missing-ok"]);
  } finally {
    for (const scratch of [folder, index]) await removePath(scratch);
  }
}

async function differing(own: Git, held: Map<string, TreeEntry>, wanted: Map<string, TreeEntry>): Promise<string[]> {
  const hidden = new Set(Object.values(await own.hidden()).flat());
  return [...new Set([...held.keys(), ...wanted.keys()])].filter((file) => {
    const [before, after] = [held.get(file), wanted.get(file)];
    return !hidden.has(file) && (before?.id !== after?.id || before?.mode !== after?.mode);
  });
}

async function ignoredAmong(own: Git, files: readonly string[]): Promise<Set<string>> {
  // The prefix keeps a name that starts with a colon from being read as pathspec magic.
  const input = joinNul(files.map((file) => `./${file}`));
  const ignored = await own.fields(["check-ignore", "-z", "--no-index", "--stdin"], { input, accept: [1] });
  return new Set(ignored.map((file) => file.slice(2)));
}

/** A filter may be a script of the project, which only the checkout has. LFS needs none, and is faster in a batch. */
async function cleanInCheckout(
  own: Git,
  folder: string,
  files: readonly string[],
  wanted: Map<string, TreeEntry>,
): Promise<Map<string, TreeEntry>> {
  const answers = await own.fields(["check-attr", "-z", "--stdin", "filter"], { input: joinNul(files) });
  const entries = new Map<string, TreeEntry>();
  for (const [at, file] of files.entries()) {
    const mode = wanted.get(file)?.mode ?? LINK_MODE;
    if (mode === LINK_MODE || /^(?:unspecified|unset|set|lfs)$/.test(answers[3 * at + 2] ?? "")) continue;
    const input = fs.readFileSync(pathBytes(path.join(folder, file)));
    entries.set(file, { mode, id: await own.line(["hash-object", "-w", "--stdin", `--path=${file}`], { input }) });
  }
  return entries;
}

async function submoduleHeads(own: Git, folders: readonly string[]): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const folder of folders) {
    const root = path.join(own.root, folder);
    const id = isCheckout(root) && (await new Git(root).commitOf("HEAD"));
    if (id) entries.set(folder, { mode: SUBMODULE_MODE, id });
  }
  return entries;
}
