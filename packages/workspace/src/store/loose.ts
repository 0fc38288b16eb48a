// Small objects are written and read in process, where starting git would cost more than the work. A loose object is
// "<type> <size>\0" and its bytes, deflated, under the SHA-1 of all that. Packs are left to git.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import type { ObjectId } from "@twokey/core";
import { writeAtomically } from "../write-atomically.ts";

type ObjectType = "blob" | "tree" | "commit";

/** Of a file's content, past which git, which streams, is the better way. */
export const SMALL = 1024 * 1024;

/** The id is known at once, so that several objects can be flushed side by side. */
export function beginWrite(gitdir: string, type: ObjectType, bytes: Buffer): { id: ObjectId; written: Promise<void> } {
  const object = Buffer.concat([Buffer.from(`${type} ${bytes.length}\0`), bytes]);
  const id = hash("sha1", object);
  const file = fileOf(gitdir, id);
  if (fs.existsSync(file)) return { id, written: Promise.resolve() };
  fs.mkdirSync(path.dirname(file), { recursive: true });
  return { id, written: writeAtomically(file, deflateSync(object, { level: 1 })) };
}

export async function writeLoose(gitdir: string, type: ObjectType, bytes: Buffer): Promise<ObjectId> {
  const { id, written } = beginWrite(gitdir, type, bytes);
  await written;
  return id;
}

/** Undefined for an object that is packed, missing, of another type, larger than `largest`, or not what its id says. */
export function readLoose(gitdir: string, type: ObjectType, id: ObjectId, largest = SMALL): Buffer | undefined {
  const file = fileOf(gitdir, id);
  try {
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY) > largest) return undefined;
    const object = inflateSync(fs.readFileSync(file), { maxOutputLength: largest });
    const isIntact = object.toString("latin1", 0, type.length) === type && hash("sha1", object) === id;
    return isIntact ? object.subarray(object.indexOf(0) + 1) : undefined;
  } catch {
    return undefined;
  }
}

function fileOf(gitdir: string, id: ObjectId): string {
  return path.join(gitdir, "objects", id.slice(0, 2), id.slice(2));
}
