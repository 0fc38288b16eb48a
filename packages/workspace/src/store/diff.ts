import type { ObjectId } from "@twokey/core";
import type { FileChange } from "@twokey/core/internal";
import { excerptText, runProcess } from "@twokey/process";
import { splitNul } from "../git/path-list.ts";
import { GitError, isolatedEnv } from "../git/run-git.ts";
import type { Store } from "./store.ts";

export interface FileStat extends FileChange {
  /** Absent for a binary file. */
  lines?: { added: number; removed: number };
}

export interface FilePatch extends FileStat {
  text: string;
  /** Whether `text` shows all of the change. */
  whole: boolean;
}

// Past this size git calls a file binary instead of loading it.
const BIG_FILE = { "core.bigFileThreshold": "8m" };

/** Less of a patch than this is little more than its header. */
const LEAST_SHARE = 400;

export async function diffStat(store: Store, from: ObjectId, to: ObjectId): Promise<FileStat[]> {
  const [changes, counts] = await Promise.all([
    store.changes(from, to),
    store.git(["diff-tree", "-r", "-z", "--no-renames", "--numstat", from, to], { config: BIG_FILE }).then(splitNul),
  ]);
  return changes.map(({ path, change }, index) => {
    const [added = Number.NaN, removed = 0] = (counts[index] ?? "").split("\t", 2).map(Number);
    return Number.isNaN(added) ? { path, change } : { path, change, lines: { added, removed } };
  });
}

/**
 * Each file's patch, cut so that all of them together fit in `budget` characters. Room is shared out evenly and
 * what small patches leave goes to larger ones, so one huge file cannot crowd out the rest. A file's `weight`
 * scales its share. Of more files than can each be given a useful share, the lightest get none.
 */
export async function boundedDiff(
  store: Store,
  trees: { from: ObjectId; to: ObjectId },
  options: { budget: number; weight: (path: string) => number },
): Promise<FilePatch[]> {
  const sizes: number[] = [];
  let texts: string[] = [];
  let total = 0;
  const [files] = await Promise.all([
    diffStat(store, trees.from, trees.to),
    eachPatchLine(store, trees, (file, line) => {
      sizes[file] = (sizes[file] ?? 0) + line.length + 1;
      total += line.length + 1;
      if (total <= options.budget) texts[file] = `${texts[file] ?? ""}${line}\n`;
    }),
  ]);

  if (total > options.budget) {
    const weights = files.map(({ path }) => options.weight(path));
    const shares = shareOut(options.budget, sizes, weights);
    texts = [];
    await eachPatchLine(store, trees, (file, line) => {
      const text = texts[file] ?? "";
      texts[file] = text + `${line}\n`.slice(0, (shares[file] ?? 0) - text.length);
    });
  }
  return files.map((file, index) => {
    const text = texts[index] ?? "";
    return { ...file, text, whole: file.lines !== undefined && text.length === sizes[index] };
  });
}

function shareOut(budget: number, sizes: readonly number[], weights: readonly number[]): number[] {
  let promised = 0;
  const claims = sizes
    .map((size, index) => ({ index, size, weight: weights[index] ?? 1 }))
    .sort((a, b) => b.weight - a.weight)
    .filter(({ size }, rank) => {
      promised += Math.min(size, LEAST_SHARE);
      return rank === 0 || promised <= budget;
    });
  const shares = sizes.map(() => 0);
  let [room, weightLeft] = [budget, claims.reduce((sum, { weight }) => sum + weight, 0)];
  for (const { index, size, weight } of claims.sort((a, b) => a.size / a.weight - b.size / b.weight)) {
    const share = Math.min(size, Math.floor((room * weight) / weightLeft));
    shares[index] = share;
    room -= share;
    weightLeft -= weight;
  }
  return shares;
}

/** Streams the patch, which may be far larger than memory. Files come in the order of `Store.changes`. */
async function eachPatchLine(
  store: Store,
  { from, to }: { from: ObjectId; to: ObjectId },
  onLine: (file: number, line: string) => void,
): Promise<void> {
  let [file, header] = [-1, ""];
  const config = Object.entries({ ...BIG_FILE, "core.quotePath": "false" }).flatMap((pair) => ["-c", pair.join("=")]);
  const { end, stderr } = await runProcess({
    command: "git",
    args: [...config, "diff-tree", "-r", "-p", "--no-renames", from, to],
    cwd: store.dir,
    env: { ...isolatedEnv(), GIT_DIR: store.dir },
    maxLineBytes: 2 * 1024 * 1024,
    onLine(line, stream) {
      if (stream !== "stdout") return;
      // A file that became a link has two sections under one header.
      if (line.startsWith("diff --git ") && line !== header) [file, header] = [file + 1, line];
      onLine(file, line);
    },
  });
  if (end.kind !== "exited" || end.code !== 0) throw new GitError("diff-tree", excerptText(stderr).trim());
}

/** A patch that `git apply` takes. Without `binary`, a binary file is only named. */
export function patchBetween(
  store: Store,
  { from, to }: { from: ObjectId; to: ObjectId },
  { binary }: { binary: boolean },
): Promise<Buffer> {
  const flags = ["-r", "-p", "--no-renames", "--no-ext-diff", "--no-textconv", ...(binary ? ["--binary"] : [])];
  return store.git(["diff-tree", ...flags, from, to], { config: { ...BIG_FILE, "core.quotePath": "false" } });
}
