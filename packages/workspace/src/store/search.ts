import type { ObjectId } from "@twokey/core";
import type { Store } from "./store.ts";

export interface Search {
  /** An extended regular expression, for either case. */
  pattern: string;
  /** Those of the files to search, without the dot. */
  extensions: readonly string[];
  /** The most lines of each file. */
  most: number;
}

/** Each file's first matching lines. */
export async function matchingLines(store: Store, tree: ObjectId, search: Search): Promise<Map<string, string>> {
  const paths = search.extensions.map((extension) => `*.${extension}`);
  const args = ["grep", "-zIiE", `--max-count=${search.most}`, "-e", search.pattern, tree, "--", ...paths];
  const found = new Map<string, string>();
  for (const row of (await store.git(args, { accept: [1] })).toString().split("\n")) {
    const [file = "", line] = row.slice(tree.length + 1).split("\0");
    if (line !== undefined) found.set(file, `${found.get(file) ?? ""}${line}\n`);
  }
  return found;
}
