import fs from "node:fs";
import type { ObjectId } from "@twokey/core";
import { asLines, splitBatch } from "../git/batch.ts";
import { readLoose } from "./loose.ts";
import type { Store } from "./store.ts";

const FEW = 16;

/** The size of each of these that the store has. */
export async function blobSizes(store: Store, ids: readonly ObjectId[]): Promise<Map<ObjectId, number>> {
  const few = fewSmall(store, ids);
  if (few) return new Map(ids.map((id, place) => [id, few[place]?.length ?? 0]));
  const rows = (await store.git(["cat-file", "--batch-check"], { input: asLines(ids) })).toString();
  return new Map([...rows.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
}

export async function readBlobs(store: Store, ids: readonly ObjectId[]): Promise<(Buffer | undefined)[]> {
  return fewSmall(store, ids) ?? splitBatch(await store.git(["cat-file", "--batch"], { input: asLines(ids) }));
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

function fewSmall(store: Store, ids: readonly ObjectId[]): Buffer[] | undefined {
  const found = ids.length > FEW ? [] : ids.flatMap((id) => readLoose(store.dir, "blob", id) ?? []);
  return found.length === ids.length ? found : undefined;
}
