import { type ObjectId, UsageError } from "@twokey/core";
import type { Change } from "@twokey/core/internal";
import { isTestPath } from "@twokey/ecosystems";
import { boundedDiff, diffStat, type FileStat, type Store } from "@twokey/workspace";

const FILES_PER_PAGE = 40;
const MOST_LISTED = 2000;
const BUDGET = 600_000;
const LARGEST_FILE = 8 * 1024 * 1024;

export interface ChangedFile extends FileStat {
  renamedFrom?: string;
  isTest: boolean;
  /** The page that has its patch. */
  page: number;
}

export interface PatchPage {
  /** Of the whole change. */
  files: number;
  added: number;
  removed: number;
  pages: number;
  /** Tests come first. */
  index: ChangedFile[];
  patches: (ChangedFile & { patch: string; whole: boolean })[];
}

/** One page of a change, from 0, within a fixed size. It writes trees to `store`. */
export async function patchPage(store: Store, change: Change | undefined, page: number): Promise<PatchPage> {
  if (!change) return { files: 0, added: 0, removed: 0, pages: 0, index: [], patches: [] };
  const { to } = change;
  const renames = await renamesIn(store, change);
  const from = await withRenames(store, change, renames);
  const edited = new Map((await diffStat(store, from, to)).map((file) => [file.path, file]));
  const moved = { change: "modified", lines: { added: 0, removed: 0 } } as const;
  const all = [...new Set([...edited.keys(), ...renames.keys()])]
    .map((path) => ({ ...(edited.get(path) ?? { path, ...moved }), renamedFrom: renames.get(path) }))
    .map((file) => ({ ...file, isTest: isTestPath(file.path) || isTestPath(file.renamedFrom ?? "") }))
    .sort((a, b) => Number(b.isTest) - Number(a.isTest) || (a.path < b.path ? -1 : 1))
    .map((file, place) => ({ ...file, page: Math.floor(place / FILES_PER_PAGE) }));

  const shown = all.filter((file) => file.page === page);
  const weight = (path: string) => (shown.some((file) => file.path === path) ? 1 : 2 ** -30);
  const texts = new Map(
    (await boundedDiff(store, { from, to }, { budget: BUDGET, weight })).map((one) => [one.path, one]),
  );
  const total = (side: "added" | "removed") => all.reduce((sum, { lines }) => sum + (lines?.[side] ?? 0), 0);
  return {
    files: all.length,
    added: total("added"),
    removed: total("removed"),
    pages: Math.ceil(all.length / FILES_PER_PAGE),
    index: all.slice(0, MOST_LISTED),
    patches: shown.map((file) => ({
      ...file,
      patch: texts.get(file.path)?.text ?? "",
      whole: texts.get(file.path)?.whole ?? true,
    })),
  };
}

/** A file as a change leaves it, or as it was if the change deletes it. */
export async function fileIn(store: Store, change: Change | undefined, path: string): Promise<{ content: string }> {
  const entry = change && ((await store.listing(change.to)).get(path) ?? (await store.listing(change.from)).get(path));
  if (!entry) throw new UsageError(`there is no file ${path} in that tree`);
  if (Number(await store.git(["cat-file", "-s", entry.id])) > LARGEST_FILE)
    throw new UsageError(`${path} is over 8 MiB, which is too large to show`);
  return { content: (await store.git(["cat-file", "blob", entry.id])).toString() };
}

/** Each file's earlier path, by its new one. */
async function renamesIn(store: Store, { from, to }: Change): Promise<Map<string, string>> {
  const output = await store.git(["diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R", from, to]);
  return new Map(
    [...output.toString().matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].map(([, before = "", after = ""]) => [
      after,
      before,
    ]),
  );
}

/** The earlier tree with its files at their new paths, so that a diff from it shows only their edits. */
async function withRenames(store: Store, { from }: Change, renames: ReadonlyMap<string, string>): Promise<ObjectId> {
  if (renames.size === 0) return from;
  const entries = await store.listing(from);
  const moves = [...renames].flatMap(([after, before]) => [
    [before, undefined] as const,
    [after, entries.get(before)] as const,
  ]);
  return store.patch(from, new Map(moves));
}
