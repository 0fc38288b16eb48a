import fs from "node:fs/promises";
import type { ObjectId } from "@twokey/core";
import { readBlob, writeBlob, writeObject } from "isomorphic-git";
import { writeAtomically } from "../write-atomically.ts";

// isomorphic-git writes in place and never rewrites an object that exists, so a crash would leave it cut for good.
const atomicFs = { promises: { ...fs, writeFile: writeAtomically } };

/** Small objects are written and read in process. They stay loose: isomorphic-git would load a pack whole. */
export function writeSmallBlob(gitdir: string, text: string): Promise<ObjectId> {
  return writeBlob({ fs: atomicFs, gitdir, blob: Buffer.from(text) });
}

export function writeSmallTree(gitdir: string, object: Buffer): Promise<ObjectId> {
  return writeObject({ fs: atomicFs, gitdir, type: "tree", format: "content", object });
}

/** Rejects if the object no longer matches its id. */
export async function readSmallBlob(gitdir: string, oid: ObjectId): Promise<string> {
  return Buffer.from((await readBlob({ fs: atomicFs, gitdir, oid })).blob).toString();
}
