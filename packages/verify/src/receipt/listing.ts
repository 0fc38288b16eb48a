import { gunzipSync, gzipSync } from "node:zlib";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import * as z from "zod";

const Rows = z.array(z.tuple([z.string(), z.string(), z.string()]));
const LARGEST_UNPACKED = 64 * 1024 * 1024;

export type Listing = ReadonlyMap<string, TreeEntry>;

/** `[path, mode, id]` for each file that there is after the changes, as JSON, gzipped, in base64. */
export function packListing(files: Listing, changes: readonly TreeChange[]): string {
  const changed = new Map(changes.map(({ path, after }) => [path, after]));
  const rows: string[][] = [];
  files.forEach((before, file) => {
    const entry = changed.has(file) ? changed.get(file) : before;
    if (entry) rows.push([file, entry.mode, entry.id]);
  });
  for (const { path, before, after } of changes) if (after && !before) rows.push([path, after.mode, after.id]);
  // Only neighbouring rows are alike, so the smallest window is both quicker and tighter.
  return gzipSync(JSON.stringify(rows), { level: 1, windowBits: 9 }).toString("base64");
}

/** Undefined for a damaged one. A listing only explains a difference: the tree's id decides whether there is one. */
export function unpackListing(packed: string): Listing | undefined {
  try {
    const json = gunzipSync(Buffer.from(packed, "base64"), { maxOutputLength: LARGEST_UNPACKED }).toString();
    return new Map(Rows.parse(JSON.parse(json)).map(([file, mode, id]) => [file, { mode, id }]));
  } catch {
    return undefined;
  }
}
