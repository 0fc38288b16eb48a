import type { ObjectId } from "@twokey/core";
import type { Store, TreeEntry } from "@twokey/workspace";
import { type Repository, writeBlobs } from "@twokey/workspace/internal";
import type { Note } from "../change/notes.ts";
import { Refusal } from "../change/refusal.ts";
import { parseReceipt, type Receipt } from "./format.ts";
import { withOtherLineEnds } from "./line-ends.ts";
import { type Listing, unpackListing } from "./listing.ts";

export interface Clone {
  store: Store;
  repository?: Repository;
  /** The folder as it is. */
  snapshot: ObjectId;
}

type Edits = Map<string, TreeEntry | undefined>;

/**
 * Puts the tree that was judged into the store, or throws a `Refusal` if the folder does not hold it. Only line ends,
 * copies of the receipt and the files `beside` it may differ.
 */
export async function findFinalTree(clone: Clone, receipt: Receipt, beside: readonly string[]): Promise<Note[]> {
  const { store, repository, snapshot } = clone;
  const { trees, listing: packed } = receipt.predicate;
  if (snapshot === trees.final) return [];
  const listing = (packed === undefined ? undefined : unpackListing(packed)) ?? (await repository?.list(trees.final));
  const present = await store.list(snapshot);
  const own = [...beside.filter((file) => present.has(file)), ...(await copiesOf(clone, present, trees.final))];
  const setAside = await asJudged(clone, own, listing);
  const converted = listing ? await lineEndsUndone(store, present, listing) : new Map();
  const tree = await store.patch(snapshot, new Map([...setAside, ...converted]));
  if (tree === trees.final) return converted.size > 0 ? [{ code: "line-ends", paths: [...converted.keys()] }] : [];
  throw new Refusal({ code: "tree-differs", paths: listing ? differences(await store.list(tree), listing) : [] });
}

/** No tree can hold its own id, so a file that does came later. */
async function copiesOf({ store, snapshot }: Clone, present: Listing, final: ObjectId): Promise<string[]> {
  const copies: string[] = [];
  for (const file of await store.grep(snapshot, [final], [])) {
    const entry = present.get(file);
    if (entry && isReceiptOf((await store.readText(entry)) ?? "", final)) copies.push(file);
  }
  return copies;
}

function isReceiptOf(text: string, final: ObjectId): boolean {
  try {
    return parseReceipt(text, "").predicate.trees.final === final;
  } catch {
    return false;
  }
}

/** A receipt may have been saved over an earlier one, which the history then has. */
async function asJudged({ store, repository }: Clone, files: readonly string[], listing?: Listing): Promise<Edits> {
  const edits: Edits = new Map();
  for (const file of files) {
    const judged = listing?.get(file);
    const [earlier] = (judged && (await repository?.blobs([judged.id]))) ?? [];
    if (earlier) await writeBlobs(store, [earlier]);
    if (earlier || !judged) edits.set(file, judged);
  }
  return edits;
}

async function lineEndsUndone(store: Store, present: Listing, listing: Listing): Promise<Edits> {
  const pairs = [...listing].flatMap(([file, judged]) => {
    const held = present.get(file);
    return held && held.id !== judged.id && held.mode === judged.mode ? [{ file, judged, id: held.id }] : [];
  });
  const variants = await withOtherLineEnds(
    store,
    pairs.map(({ id }) => id),
  );
  const undone = pairs.filter(({ id, judged }) => variants.get(id)?.includes(judged.id));
  return new Map(undone.map(({ file, judged }) => [file, judged]));
}

function differences(held: Listing, judged: Listing): string[] {
  return [...new Set([...held.keys(), ...judged.keys()])]
    .filter((file) => held.get(file)?.id !== judged.get(file)?.id || held.get(file)?.mode !== judged.get(file)?.mode)
    .sort();
}
