import { contentOf } from "@twokey/contract/internal";
import type { ObjectId } from "@twokey/core";
import type { Store } from "@twokey/workspace";
import { blobSizes, readBlobs } from "@twokey/workspace/internal";
import type { Receipt, StartFile } from "./format.ts";
import { packListing } from "./listing.ts";
import type { Privacy } from "./privacy.ts";

const KIB = 1024;
const LARGEST = { listing: 1024 * KIB, paths: 256 * KIB, contents: 1024 * KIB };

type Carried = Pick<Receipt["predicate"], "startFiles" | "listing">;

/** What a clone needs to get from the final tree back to the start tree, and to say where it differs from the final one. */
export async function carry(
  store: Store,
  { start, final }: { start: ObjectId; final: ObjectId },
  { privacy, heldOut }: { privacy: Privacy; heldOut: readonly ObjectId[] },
): Promise<Carried> {
  // A run has listed its start tree already.
  const [changes, files] = await Promise.all([store.changes(start, final), store.listing(start)]);
  const packed = packListing(files, changes);
  const listing = packed.length <= LARGEST.listing ? packed : undefined;
  const startFiles = changes.map(({ path, before }): StartFile => ({ path, was: before as StartFile["was"] }));
  if (JSON.stringify(startFiles).length > LARGEST.paths) return { listing };

  const shareable = startFiles.filter(({ was }) => was && !heldOut.includes(was.id));
  const chosen = await smallest(store, shareable);
  const contents = await readBlobs(store, chosen.map(idOf));
  let room = LARGEST.contents;
  for (const [index, file] of chosen.entries()) {
    const bytes = contents[index];
    if (!bytes || !privacy.allows(file.path, bytes)) continue;
    const content = contentOf(bytes);
    room -= Buffer.byteLength(JSON.stringify(content));
    if (room >= 0) Object.assign(file, content);
  }
  return { startFiles, listing };
}

/** As many as could fit, so that one huge file does not crowd out the rest. */
async function smallest(store: Store, files: readonly StartFile[]): Promise<StartFile[]> {
  const sizes = await blobSizes(store, files.map(idOf));
  const sizeOf = (file: StartFile) => sizes.get(idOf(file)) ?? 0;
  let total = 0;
  return files
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((file) => {
      total += sizeOf(file);
      return total <= LARGEST.contents;
    });
}

function idOf({ was }: StartFile): ObjectId {
  return was?.id ?? "";
}
