import type { ObjectId } from "@twokey/core";
import type { Store } from "@twokey/workspace";
import { blobSizes, readBlobs, writeBlobs } from "@twokey/workspace/internal";

const LARGEST_TEXT = 16 * 1024 * 1024;

/** Stores each text blob with LF and with CRLF, since a clone may have converted it. Returns the two ids of each. */
export async function withOtherLineEnds(store: Store, ids: readonly ObjectId[]): Promise<Map<ObjectId, ObjectId[]>> {
  const small = [...(await blobSizes(store, ids))].filter(([, size]) => size <= LARGEST_TEXT).map(([id]) => id);
  const texts = (await readBlobs(store, small)).flatMap((bytes, index) =>
    bytes && !bytes.includes(0) ? [{ id: small[index] ?? "", text: bytes.toString("latin1") }] : [],
  );
  const variants = await writeBlobs(
    store,
    texts.flatMap(({ text }) => ["\n", "\r\n"].map((end) => Buffer.from(text.replace(/\r?\n/g, end), "latin1"))),
  );
  return new Map(texts.map(({ id }, index) => [id, variants.slice(index * 2, index * 2 + 2)]));
}
