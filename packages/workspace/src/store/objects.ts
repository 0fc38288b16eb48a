import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import git, { type TreeObject } from "isomorphic-git";
import { writeAtomically } from "../write-atomically.ts";

// Single objects are read and written in process. Native git takes the bulk: packs, listings, diffs and merges.

const NOBODY = { name: "twokey", email: "twokey@localhost", timestamp: 0, timezoneOffset: 0 };

/** The log will name an object as soon as it is written, so it must be whole and on disk by then. */
const durableFs = { promises: { ...fs.promises, writeFile: writeAtomically } };

export function writeBlob(gitdir: string, blob: Uint8Array): Promise<ObjectId> {
  return git.writeBlob({ fs: durableFs, gitdir, blob });
}

export function writeTree(gitdir: string, tree: TreeObject): Promise<ObjectId> {
  return git.writeTree({ fs: durableFs, gitdir, tree });
}

export function writeCommit(gitdir: string, tree: ObjectId, parent?: ObjectId): Promise<ObjectId> {
  const commit = { tree, parent: parent ? [parent] : [], author: NOBODY, committer: NOBODY, message: "twokey\n" };
  return git.writeCommit({ fs: durableFs, gitdir, commit });
}

/** Undefined for a blob that is missing, is not what its id says, or is not loose and within `largest` bytes on disk. */
export async function readLooseBlob(
  gitdir: string,
  oid: ObjectId,
  largest = Number.POSITIVE_INFINITY,
): Promise<Buffer | undefined> {
  // isomorphic-git would load a whole pack to read from it.
  const stat = fs.statSync(path.join(gitdir, "objects", oid.slice(0, 2), oid.slice(2)), { throwIfNoEntry: false });
  if (!stat || stat.size > largest) return undefined;
  return git.readBlob({ fs, gitdir, oid }).then(
    ({ blob }) => Buffer.from(blob),
    () => undefined,
  );
}
