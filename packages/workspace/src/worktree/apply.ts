import fs from "node:fs";
import path from "node:path";
import { type ObjectId, UsageError } from "@twokey/core";
import { parseStored, type Start } from "@twokey/core/internal";
import * as z from "zod";
import { Folder } from "../folder.ts";
import { parentsOf } from "../git/path-list.ts";
import { LINK_MODE, type Store, type TreeChange, type TreeEntry } from "../store/store.ts";
import { writeAtomically } from "../write-atomically.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { IndexFile } from "./index-file.ts";
import { sweepStaging, withStaged } from "./staging.ts";
import type { Worktree } from "./worktree.ts";

const Journal = z.object({
  version: z.literal(1),
  replaced: z.string(),
  to: z.string(),
  /** Folders that stay even when they are left empty. */
  spared: z.array(z.string()),
  /** A tree knows only whether a file is executable, so a private file would come back readable by all. */
  permissions: z.array(z.tuple([z.string(), z.int()])),
});
type Journal = z.infer<typeof Journal>;

export interface Applied {
  /** `from`, with whatever else had to be overwritten, such as an ignored file in the way. */
  replaced: ObjectId;
  /** The paths of those. */
  overwritten?: string[];
}

/**
 * Takes the user's folder from the snapshot `from` to `to`, replacing each file that differs atomically. `onReady` is
 * called once every new file is on disk beside its place and none has moved there. If it throws, nothing changes.
 */
export async function applyTree(
  worktree: Worktree,
  { start, from, to, onReady }: { start: Start; from: ObjectId; to: ObjectId; onReady?(applied: Applied): void },
): Promise<Applied> {
  await settleApply(worktree);
  if (from === to) return { replaced: from };
  const { store, project } = worktree;
  const folder = new Folder(project.root);
  const [changes, rules] = await Promise.all([
    store.changes(from, to),
    store.getRecord(start.ignoreRules, IgnoreRules),
  ]);
  const occupants = changes.flatMap((change) => inTheWay(folder, change, refuseRepository));
  const found = await keepInStore(store, folder, occupants);
  const known = new Map(changes.map((change) => [change.path, change.before]));
  const unknown = new Map([...found].filter(([file, now]) => !isSame(now, known.get(file))));
  const replaced = await store.patch(from, unknown);

  const journal: Journal = {
    version: 1,
    replaced,
    to,
    spared: [project.folder, ...rules.emptyFolders.map((entry) => entry.slice(0, -1))],
    permissions: changes.flatMap(({ path: file, after }): Journal["permissions"] => {
      const stat = after && after.mode !== LINK_MODE ? folder.stat(file) : undefined;
      return after && stat?.isFile() ? [[file, permissionsFor(stat.mode, after)]] : [];
    }),
  };
  const writes = await store.changes(replaced, to);
  const overwritten = writes.map((change) => change.path).filter((file) => unknown.has(file));
  const applied = overwritten.length > 0 ? { replaced, overwritten } : { replaced };
  await carryOut(store, folder, journal, writes, async () => {
    onReady?.(applied);
    await writeAtomically(journalPath(store), JSON.stringify(journal));
  });
  return applied;
}

/** Finishes an apply that was cut short, if there is one. A file that someone has edited since is left as it is. */
export async function settleApply({ store, project }: Worktree): Promise<void> {
  await sweepStaging(project.root);
  if (!fs.existsSync(journalPath(store))) return;
  const journal = parseStored(Journal, fs.readFileSync(journalPath(store), "utf8"), journalPath(store));
  const folder = new Folder(project.root);
  const changes = await store.changes(journal.replaced, journal.to);
  const repositories: string[] = [];
  const ways = changes.map((change) => inTheWay(folder, change, (gitPath) => repositories.push(gitPath)));
  const found = await keepInStore(store, folder, ways.flat());

  const planned = new Map(changes.map((change) => [change.path, change]));
  const mayGo = (file: string) => {
    const { before, after } = planned.get(file) ?? {};
    const now = found.get(file);
    return isSame(now, before) || isSame(now, after) || (after !== undefined && folder.stat(file)?.size === 0);
  };
  const open = changes.filter(
    (change, at) => ways[at]?.every(mayGo) && !repositories.some((gitPath) => gitPath.startsWith(`${change.path}/`)),
  );
  await carryOut(store, folder, journal, open);
}

async function carryOut(
  store: Store,
  folder: Folder,
  journal: Journal,
  changes: readonly TreeChange[],
  begin?: () => Promise<void>,
): Promise<void> {
  const writes = changes.filter(({ after }) => after);
  // A folder that is about to be filled again must stay the same folder: someone's shell may be in it.
  const spared = new Set([...journal.spared, ...writes.flatMap((change) => parentsOf(change.path))]);
  await withStaged(store, folder, { writes, permissions: new Map(journal.permissions) }, async (moveIn) => {
    await begin?.();
    for (const { path: file, after } of changes) if (!after) folder.removeFile(file, spared);
    for (const change of writes) moveIn(change.path);
  });
  fs.rmSync(journalPath(store));
}

/** The files and links that making this change would destroy. */
function inTheWay(
  folder: Folder,
  { path: file, after }: TreeChange,
  onRepository: (gitPath: string) => void,
): string[] {
  if (!after) return folder.stat(file)?.isDirectory() ? [] : folder.files(file);
  const blocker = folder.blocker(file);
  return folder.files(blocker ?? file, onRepository);
}

/** A file's own permissions. If it becomes executable, it does so for those who may read it. */
function permissionsFor(mode: number, after: TreeEntry): number {
  const [own, isExecutable] = [mode & 0o777, after.mode === "100755"];
  if (isExecutable === ((own & 0o100) !== 0)) return own;
  return isExecutable ? own | ((own & 0o444) >> 2) : own & 0o666;
}

function refuseRepository(gitPath: string): never {
  const repository = path.posix.dirname(gitPath);
  throw new UsageError(
    `a file would replace the git repository in ${repository}, so nothing was written; move it away`,
  );
}

async function keepInStore(store: Store, folder: Folder, files: readonly string[]): Promise<Map<string, TreeEntry>> {
  if (files.length === 0) return new Map();
  const index = new IndexFile(store, folder.root, store.scratchPath());
  return store.list(await index.update({ remove: [], add: [...new Set(files)] }).finally(() => index.discard()));
}

function isSame(one: TreeEntry | undefined, other: TreeEntry | undefined): boolean {
  return one !== undefined && one.id === other?.id && one.mode === other.mode;
}

function journalPath(store: Store): string {
  return path.join(store.dir, "apply.json");
}
