import type { ObjectId } from "@twokey/core";
import { asLines, splitBatch } from "../git/batch.ts";
import { writeBlob } from "./objects.ts";
import type { Store } from "./store.ts";

/** The size of each of these that the store has. */
export async function blobSizes(store: Store, ids: readonly ObjectId[]): Promise<Map<ObjectId, number>> {
  if (ids.length === 0) return new Map();
  const rows = (await store.git(["cat-file", "--batch-check"], { input: asLines(ids) })).toString();
  return new Map([...rows.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
}

export async function readBlobs(store: Store, ids: readonly ObjectId[]): Promise<(Buffer | undefined)[]> {
  return ids.length === 0 ? [] : splitBatch(await store.git(["cat-file", "--batch"], { input: asLines(ids) }));
}

/** Returns their ids, in order. */
export async function writeBlobs(store: Store, contents: readonly Buffer[]): Promise<ObjectId[]> {
  const ids: ObjectId[] = [];
  for (const bytes of contents) ids.push(await writeBlob(store.dir, bytes));
  return ids;
}
