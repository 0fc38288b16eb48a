import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import { asLines, splitBatch } from "../git/batch.ts";
import type { Store } from "./store.ts";

/** The size of each of these that the store has. */
export async function blobSizes(store: Store, ids: readonly ObjectId[]): Promise<Map<ObjectId, number>> {
  const rows = (await store.git(["cat-file", "--batch-check"], { input: asLines(ids) })).toString();
  return new Map([...rows.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
}

export async function readBlobs(store: Store, ids: readonly ObjectId[]): Promise<(Buffer | undefined)[]> {
  return splitBatch(await store.git(["cat-file", "--batch"], { input: asLines(ids) }));
}

/** Returns their ids, in order. */
export async function writeBlobs(store: Store, contents: readonly Buffer[]): Promise<ObjectId[]> {
  const files = contents.map((bytes) => {
    const file = store.scratchPath();
    fs.writeFileSync(file, bytes);
    return file;
  });
  const ids = await store.git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input: asLines(files) });
  for (const file of files) fs.rmSync(file);
  return ids.toString().split("\n").slice(0, -1);
}
