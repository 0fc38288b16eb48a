import { boundedDiff, diffStat, type FilePatch, Store } from "@twokey/workspace";

const FILES_PER_PAGE = 40;
const BUDGET = 600_000;

export interface PatchPage {
  /** Of the whole change. */
  files: number;
  added: number;
  removed: number;
  pages: number;
  patches: FilePatch[];
}

/** One page of a change, from 0, within a fixed size. */
export async function patchPage(
  snapshots: { gitDir: string; start: string; latest: string } | undefined,
  page: number,
): Promise<PatchPage> {
  if (!snapshots) return { files: 0, added: 0, removed: 0, pages: 0, patches: [] };
  const { gitDir, start: from, latest: to } = snapshots;
  const store = new Store(gitDir);
  const all = await diffStat(store, from, to);
  const shown = new Set(all.slice(page * FILES_PER_PAGE, (page + 1) * FILES_PER_PAGE).map(({ path }) => path));
  const weight = (path: string) => (shown.has(path) ? 1 : 2 ** -30);
  const patches = await boundedDiff(store, { from, to }, { budget: BUDGET, weight });
  const total = (side: "added" | "removed") => all.reduce((sum, { lines }) => sum + (lines?.[side] ?? 0), 0);
  return {
    files: all.length,
    added: total("added"),
    removed: total("removed"),
    pages: Math.ceil(all.length / FILES_PER_PAGE),
    patches: patches.filter(({ path }) => shown.has(path)),
  };
}
