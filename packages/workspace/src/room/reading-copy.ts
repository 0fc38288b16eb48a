import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Store } from "../store/store.ts";
import { Checkout } from "./checkout.ts";
import type { CleanRoom } from "./clean-room.ts";

/**
 * A checkout beside the room that holds `tree` alone, with no history and no ignored file, and without any file or
 * folder that has one of these names. Returns its root.
 */
export async function readingCopy(
  room: CleanRoom,
  store: Store,
  tree: ObjectId,
  without: readonly string[],
): Promise<string> {
  // On macOS, an agent that opens AGENTS.md finds agents.md too.
  const names = new Set(without.map((name) => name.toLowerCase()));
  const files = [...(await store.list(tree)).keys()];
  const hidden = files.filter((file) =>
    file
      .toLowerCase()
      .split("/")
      .some((name) => names.has(name)),
  );
  const root = path.join(room.root, "../../reading", path.basename(room.root));
  const checkout = new Checkout(store, root, path.join(room.root, "../../reading.index"));
  await checkout.hold(await store.patch(tree, new Map(hidden.map((file) => [file, undefined]))), []);
  return root;
}
