import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Store } from "./store.ts";

/** A throwaway store that reads the objects of the one in `dir`. Trees can be merged there without that one's lock. */
export async function withDraftStore<Result>(dir: string, use: (store: Store) => Promise<Result>): Promise<Result> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-draft-"));
  try {
    const store = await Store.create(scratch);
    fs.writeFileSync(path.join(scratch, "objects", "info", "alternates"), `${path.join(dir, "objects")}\n`);
    return await use(store);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
