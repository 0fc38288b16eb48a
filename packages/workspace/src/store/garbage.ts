import fs from "node:fs";
import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { asLines } from "../git/batch.ts";
import type { Store } from "./store.ts";

export interface Garbage {
  /** About what removing it frees. */
  bytes: number;
  /** The caller holds the project's lock. */
  remove(): Promise<void>;
}

/**
 * The objects that none of `named` leads to. A name that the store lacks is passed over, but a tree with a part missing
 * rejects. `git gc` would pack the rest, and records must stay loose.
 */
export async function findGarbage(store: Store, named: Iterable<ObjectId>): Promise<Garbage> {
  const needed = await reachable(store, [...named]);
  const objects = path.join(store.dir, "objects");
  const loose = fs
    .readdirSync(objects)
    .filter((fan) => /^[0-9a-f]{2}$/.test(fan))
    .flatMap((fan) =>
      fs
        .readdirSync(path.join(objects, fan))
        .flatMap((rest) => (needed.has(fan + rest) ? [] : path.join(objects, fan, rest))),
    );
  const packs = await packsWithGarbage(store, needed);
  const looseBytes = loose.reduce((sum, file) => sum + fs.statSync(file).blocks * 512, 0);
  return {
    bytes: packs.reduce((sum, { bytes }) => sum + bytes, looseBytes),
    async remove() {
      if (loose.length + packs.length === 0) return;
      // Git takes a file that this index lists for one that is stored already.
      fs.rmSync(path.join(store.dir, "start.index"), { force: true });
      for (const { stem, kept } of packs) {
        if (kept.length > 0)
          await store.git(["pack-objects", "--quiet", path.join(objects, "pack", "pack")], {
            input: asLines(kept),
            config: { "core.fsync": "pack,pack-metadata" },
          });
        for (const suffix of [".idx", ".pack", ".rev"]) fs.rmSync(stem + suffix, { force: true });
      }
      for (const file of loose) fs.rmSync(file, { force: true });
      for (const fan of new Set(loose.map((file) => path.dirname(file))))
        if (fs.readdirSync(fan).length === 0) fs.rmdirSync(fan);
    },
  };
}

async function reachable(store: Store, named: readonly ObjectId[]): Promise<Set<ObjectId>> {
  const rows = (await store.git(["cat-file", "--batch-check"], { input: asLines(named) })).toString();
  const roots = rows.match(/^[0-9a-f]{40}(?= (?:tree|blob) )/gm) ?? [];
  if (roots.length === 0) return new Set();
  const args = ["rev-list", "--objects", "--no-object-names", "--stdin"];
  return new Set([...roots, ...(await store.git(args, { input: asLines(roots) })).toString().split("\n")]);
}

async function packsWithGarbage(store: Store, needed: ReadonlySet<ObjectId>) {
  const folder = path.join(store.dir, "objects", "pack");
  const packs: { stem: string; kept: ObjectId[]; bytes: number }[] = [];
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (!name.endsWith(".idx")) continue;
    const stem = path.join(folder, name.slice(0, -".idx".length));
    const listing = await store.git(["show-index"], { input: fs.readFileSync(`${stem}.idx`) });
    const ids = listing.toString().match(/\b[0-9a-f]{40}\b/g) ?? [];
    const kept = ids.filter((id) => needed.has(id));
    const bytes = Math.round(fs.statSync(`${stem}.pack`).size * (1 - kept.length / ids.length));
    if (kept.length < ids.length) packs.push({ stem, kept, bytes });
  }
  return packs;
}
