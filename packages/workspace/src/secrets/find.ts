import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { blobSizes, readBlobs } from "../store/blobs.ts";
import type { Store } from "../store/store.ts";
import { foundIn, type Secrets } from "./secrets.ts";
import { isEnvFile, TOKENS } from "./shapes.ts";

export interface AddedSecret {
  path: string;
  /** The file's content. */
  id: ObjectId;
  /** What it is, in words that do not give it away. */
  what: string;
  line?: number;
}

const BYTES_AT_ONCE = 64 * 1024 * 1024;
/** What documentation and tests put in the place of a token. */
const PLACEHOLDER = /example|dummy|fake|(.)\1{7}/i;

/** The files in which `to` has a secret that no file of `from` has. The content of env files does not excuse one. */
export async function findSecrets(
  store: Store,
  secrets: Secrets,
  { from, to }: { from: ObjectId; to: ObjectId },
): Promise<AddedSecret[]> {
  const written = (await store.changes(from, to)).flatMap(({ path: file, before, after }) =>
    after ? [{ path: file, id: after.id, before }] : [],
  );
  const hits: (AddedSecret & { value: string })[] = [];
  for await (const [{ path: file, id, before }, bytes] of contentsOf(store, written)) {
    const text = bytes.toString();
    const found = matchesIn(text, secrets);
    const earlier = (found.length > 0 && before && (await store.readText(before))) || "";
    for (const { what, value } of found.filter((one) => !earlier.includes(one.value)))
      hits.push({ path: file, id, what, value, line: text.slice(0, text.indexOf(value)).split("\n").length });
  }
  const envFiles = hits.length > 0 ? [...(await store.listing(from)).keys()].filter(isEnvFile) : [];
  const old = await foundIn(store, from, [...new Set(hits.map(({ value }) => value))], envFiles);
  const added = hits.filter(({ value }) => !old.has(value)).map(({ value: _value, ...hit }) => hit);
  const isDotenv = (file: string) => isEnvFile(file) && /^\.env(?!rc)/.test(path.posix.basename(file));
  const files = written.flatMap(({ path: file, id, before }) =>
    !before && isDotenv(file) ? { path: file, id, what: "a new env file" } : [],
  );
  return [...files, ...added].filter((one, place, all) => all.findIndex((other) => other.path === one.path) === place);
}

function matchesIn(text: string, { values }: Secrets): { what: string; value: string }[] {
  const known = values.flatMap(({ name, value }) =>
    text.includes(value) ? { what: `the value of ${name}`, value } : [],
  );
  const shaped = Object.entries(TOKENS).flatMap(([what, shape]) =>
    (text.match(new RegExp(shape, "g")) ?? []).flatMap((value) => (PLACEHOLDER.test(value) ? [] : { what, value })),
  );
  return [...known, ...shaped];
}

/** In batches, since a change may be larger than memory. A single file beyond a batch is data, and is passed over. */
async function* contentsOf<File extends { id: ObjectId }>(store: Store, files: readonly File[]) {
  const sizes = await blobSizes(
    store,
    files.map(({ id }) => id),
  );
  const pending = files.filter(({ id }) => (sizes.get(id) ?? 0) <= BYTES_AT_ONCE);
  while (pending.length > 0) {
    let room = BYTES_AT_ONCE;
    const end = pending.findIndex(({ id }) => {
      room -= sizes.get(id) ?? 0;
      return room < 0;
    });
    const batch = pending.splice(0, end === -1 ? pending.length : end);
    const blobs = await readBlobs(
      store,
      batch.map(({ id }) => id),
    );
    yield* batch.map((file, place) => [file, blobs[place] ?? Buffer.alloc(0)] as const);
  }
}
