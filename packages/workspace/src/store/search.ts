import { hash } from "node:crypto";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { z } from "zod";
import { isPlainPath } from "../git/path-list.ts";
import { readNote, writeNote } from "../note.ts";
import type { Store } from "./store.ts";
import { inGitOrder } from "./trees.ts";

export interface Search {
  /** An extended regular expression, for either case. */
  pattern: string;
  /** Those of the files to search, without the dot. */
  extensions: readonly string[];
  /** The most lines of each file. */
  most: number;
}

const Found = z.object({ version: z.literal(1), tree: z.string(), lines: z.array(z.tuple([z.string(), z.string()])) });
const MOST_CHANGED = 200;

/** Each file's first matching lines. The last answer to each search is noted, so only what has changed since is read. */
export async function matchingLines(store: Store, tree: ObjectId, search: Search): Promise<Map<string, string>> {
  const note = path.join(store.dir, `search-${hash("sha1", JSON.stringify(search))}.json`);
  const last = readNote(note, Found);
  const changed = (last && (await store.changes(last.tree, tree).catch(() => undefined)))
    ?.map((change) => change.path)
    .filter((file) => search.extensions.some((extension) => file.endsWith(`.${extension}`)));
  let lines: [string, string][];
  if (last && changed && changed.length <= MOST_CHANGED && changed.every(isPlainPath)) {
    // A path also selects all below it, if it has become a folder.
    const isChanged = ([file]: [string, string]) => changed.includes(file);
    const fresh = changed.length > 0 ? (await grep(store, tree, search, changed)).filter(isChanged) : [];
    lines = inGitOrder([...last.lines.filter((row) => !isChanged(row)), ...fresh], ([file]) => file);
  } else {
    const globs = search.extensions.map((extension) => `*.${extension}`);
    lines = await grep(store, tree, search, globs);
  }
  try {
    if (last?.tree !== tree) writeNote(note, { version: 1, tree, lines });
  } catch {
    // A store that is open for reading may not take it.
  }
  return new Map(lines);
}

async function grep(store: Store, tree: ObjectId, search: Search, paths: string[]): Promise<[string, string][]> {
  const args = ["grep", "-zIiE", `--max-count=${search.most}`, "-e", search.pattern, tree, "--", ...paths];
  const found = new Map<string, string>();
  for (const row of (await store.git(args, { accept: [1] })).toString().split("\n")) {
    const [file = "", line] = row.slice(tree.length + 1).split("\0");
    if (line !== undefined) found.set(file, `${found.get(file) ?? ""}${line}\n`);
  }
  return [...found];
}
