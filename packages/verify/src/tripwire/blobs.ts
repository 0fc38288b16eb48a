import type { Store, TreeEntry } from "@twokey/workspace";

const LARGEST_FILE = 1024 * 1024;
const LARGEST_TOTAL = 128 * 1024 * 1024;

/** The texts of any number of files by their ids, in two git calls. What is too large is left out. */
export async function readTexts(store: Store, entries: readonly TreeEntry[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (entries.length === 0) return texts;
  const ask = (mode: string, ids: readonly string[]) =>
    store.git(["cat-file", mode], { input: Buffer.from(ids.map((id) => `${id}\n`).join("")) });
  const listing = await ask("--batch-check", [...new Set(entries.map(({ id }) => id))]);
  let total = 0;
  const wanted = listing
    .toString()
    .split("\n")
    .flatMap((header) => {
      const [id = "", type, size] = header.split(" ");
      if (type !== "blob" || Number(size) > LARGEST_FILE) return [];
      total += Number(size);
      return total > LARGEST_TOTAL ? [] : [{ id, header, size: Number(size) }];
    });
  const bytes = await ask(
    "--batch",
    wanted.map(({ id }) => id),
  );
  let at = 0;
  for (const { id, header, size } of wanted) {
    at += header.length + 1;
    texts.set(
      id,
      bytes
        .toString("utf8", at, at + size)
        .replace(/^\uFEFF/, "")
        .replace(/\r\n?/g, "\n"),
    );
    at += size + 1;
  }
  return texts;
}
