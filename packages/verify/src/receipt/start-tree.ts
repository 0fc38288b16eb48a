import path from "node:path";
import { type ObjectId, UsageError } from "@twokey/core";
import { listOf, type Start } from "@twokey/core/internal";
import type { Worktree } from "@twokey/workspace";
import { blobSizes, importTree, writeBlobs } from "@twokey/workspace/internal";
import { commitNamed } from "../change/base.ts";
import { Refusal } from "../change/refusal.ts";
import { startWith } from "../own-files.ts";
import type { Clone } from "./final-tree.ts";
import type { Receipt, StartFile } from "./format.ts";
import { withOtherLineEnds } from "./line-ends.ts";

const REMEDY = "fetch the history (`git fetch --unshallow`), or name the commit that the run started from with --base";

/**
 * Puts a receipt's start tree into the store, which has its final one, and checks its id. What the receipt could not
 * carry is taken from the repository's history, or from `base`.
 */
export async function rebuildStart(
  worktree: Worktree,
  clone: Clone,
  { predicate }: Receipt,
  { base, ignoreRules }: { base?: string; ignoreRules: ObjectId },
): Promise<Start> {
  const { trees, contract, startFiles } = predicate;
  const { store, repository, snapshot } = clone;
  const named = repository && base !== undefined ? await commitNamed(repository, base) : undefined;
  const fromHistory = async () =>
    repository && importTree(store, repository, { treeish: named ?? trees.original ?? trees.start, snapshot });

  if (!startFiles) {
    const tree = await fromHistory();
    const start = tree === undefined ? undefined : await startWith(contract, { tree, ignoreRules }, worktree);
    if (start?.tree === trees.start && start.original === trees.original) return start;
    throw new UsageError(
      `the change was too large for the receipt to carry, and its start tree is not here; ${REMEDY}`,
    );
  }

  await writeBlobs(store, [
    ...startFiles.flatMap(({ content, encoding }) => (content === undefined ? [] : Buffer.from(content, encoding))),
    ...(contract.files ?? []).map(({ content }) => Buffer.from(content)),
  ]);
  await gather(clone, startFiles, fromHistory);
  const removalsFirst = startFiles.toSorted((a, b) => Number(a.was !== undefined) - Number(b.was !== undefined));
  const tree = await store.patch(trees.final, new Map(removalsFirst.map(({ path: file, was }) => [file, was])));
  if (tree !== trees.start) throw new Refusal({ code: "receipt-altered", part: "start tree" });
  if (trees.original === undefined) return { tree, ignoreRules };

  // Some of the contract's files may have been there before the run, and then the start tree stands in.
  const own = (contract.files ?? []).map((file) => path.posix.join(predicate.folder, file.path));
  const bare = await store.patch(tree, new Map(own.map((file) => [file, undefined])));
  return { tree, ignoreRules, original: bare === trees.original ? bare : tree };
}

async function gather(
  { store, repository }: Clone,
  files: readonly StartFile[],
  fromHistory: () => Promise<ObjectId | undefined>,
): Promise<void> {
  const lacking = async () => {
    const wanted = files.flatMap(({ was, ...file }) => (was ? [{ ...file, id: was.id }] : []));
    const held = await blobSizes(store, wanted.map(idOf));
    return wanted.filter(({ id }) => !held.has(id));
  };
  const absent = await lacking();
  if (absent.some(({ content }) => content !== undefined))
    throw new Refusal({ code: "receipt-altered", part: "start tree" });
  if (absent.length === 0) return;
  const found = (await repository?.blobs(absent.map(idOf)))?.filter((bytes) => bytes !== undefined) ?? [];
  await writeBlobs(store, found);
  if (found.length === absent.length) return;

  const tree = await fromHistory();
  const earlier = tree === undefined ? undefined : await store.list(tree);
  await withOtherLineEnds(
    store,
    absent.flatMap((file) => earlier?.get(file.path)?.id ?? []),
  );
  const paths = (await lacking()).map((file) => file.path);
  if (paths.length > 0)
    throw new UsageError(
      `the receipt does not carry the earlier content of ${listOf(paths)}, as too large or private; ${REMEDY}`,
    );
}

function idOf({ id }: { id: ObjectId }): ObjectId {
  return id;
}
