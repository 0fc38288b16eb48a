import path from "node:path";
import type { ObjectId } from "@twokey/core";
import { withinAny } from "../git/path-list.ts";
import type { TreeEntry } from "../store/store.ts";
import { type SealedRules, splitToolFolders } from "./ignore-rules.ts";
import type { IndexFile } from "./index-file.ts";

export interface SnapshotPlan {
  /** Knows the folder's files as they once were, and is left as it is. */
  index: IndexFile;
  base: ObjectId;
  rules: SealedRules;
  /** Files and folders that join the snapshot even when ignored. */
  keep: readonly string[];
  /** Files and folders that otherwise stay out of it, whatever the rules say. */
  leaveOut?: readonly string[];
  /** Of the files that differ from `base`, those to record as something else than what is on disk. */
  standIns?: (files: readonly string[]) => Promise<Map<string, TreeEntry>>;
}

/** A folder as it is now: every file of the base tree, and each new one that neither at Seal nor now is ignored. */
export function takeSnapshot({ index, base, rules, keep, leaveOut = [], standIns }: SnapshotPlan): Promise<ObjectId> {
  const isLeftOut = withinAny(leaveOut);
  return index.withCopy(base, async (copy) => {
    const [stale, added] = await Promise.all([
      copy.stale(),
      copy.unindexed(rules.excludesFile).then((files) => rules.withoutIgnored(splitToolFolders(files).rest)),
    ]);
    const kept = keptPaths(keep).flatMap((entry) => index.folder.files(entry));
    const present = [...new Set([...stale.touched, ...added.filter((file) => !isLeftOut(file)), ...kept])];
    if (stale.gone.length + present.length === 0) return base;
    const put = await standIns?.(present);
    return copy.update({ remove: stale.gone, add: present.filter((file) => !put?.has(file)), put });
  });
}

/** These paths as git spells them, without those in a `.git`. Throws on one that is not inside the project. */
export function keptPaths(paths: readonly string[]): string[] {
  return paths.flatMap((given) => {
    const entry = path.posix.normalize(given).replace(/\/$/, "");
    if (path.posix.isAbsolute(given) || entry === "." || entry.split("/")[0] === "..") {
      throw new Error(`cannot keep "${given}" in snapshots: it must name a file or folder inside the project`);
    }
    return entry.toLowerCase().split("/").includes(".git") ? [] : [entry];
  });
}
