import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { parseStored, type Start } from "@twokey/core/internal";
import * as z from "zod";
import { writeAtomically } from "../write-atomically.ts";
import type { Worktree } from "./worktree.ts";

const Loan = z.object({
  version: z.literal(1),
  start: z.object({ tree: z.string(), ignoreRules: z.string() }),
  own: z.string(),
  lent: z.string(),
});

/**
 * Makes the user's folder hold `lent` while `use` runs, then puts back what it held. The loan is written down
 * first, so that `settleLoan` can put the files back after a crash.
 */
export async function lendTree<Result>(
  worktree: Worktree,
  trees: { start: Start; own: ObjectId; lent: ObjectId },
  use: () => Promise<Result>,
): Promise<Result> {
  if (trees.own === trees.lent) return use();
  const { store, project } = worktree;
  const now = await worktree.snapshot(trees.start);
  const swaps = new Map((await store.changes(trees.own, trees.lent)).map(({ path, after }) => [path, after]));
  const loan = { version: 1, start: trees.start, own: now, lent: await store.patch(now, swaps) };
  await writeAtomically(journalPath(worktree), JSON.stringify(loan));
  try {
    await store.write(project.root, await store.changes(loan.own, loan.lent));
    return await use();
  } finally {
    await settleLoan(worktree);
  }
}

/** Ends an open loan, if there is one. A file that someone has edited since it was lent is left as it is. */
export async function settleLoan(worktree: Worktree): Promise<void> {
  const journal = journalPath(worktree);
  if (!fs.existsSync(journal)) return;
  const { store, project } = worktree;
  const { start, own, lent } = parseStored(Loan, fs.readFileSync(journal, "utf8"), journal);
  const sinceLent = await store.changes(lent, await worktree.snapshot(start));
  const edited = new Set(sinceLent.filter(({ after }) => after).map((change) => change.path));
  const returns = (await store.changes(lent, own)).filter((change) => !edited.has(change.path));
  await store.write(project.root, returns);
  fs.rmSync(journal);
}

function journalPath({ store }: Worktree): string {
  return path.join(store.dir, "loan.json");
}
