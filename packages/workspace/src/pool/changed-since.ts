import fs from "node:fs";
import { runProcess } from "@twokey/process";
import type { Folder } from "../folder.ts";
import { withinAny } from "../git/path-list.ts";

const ENTRIES_AT_ONCE = 500;

/**
 * The paths at or below `entries` that have changed since `stamp` was written. It goes by the time of the last change
 * to the inode, which no program can set back. Undefined if that cannot be told.
 */
export async function changedSince(
  stamp: string,
  folder: Folder,
  entries: readonly string[],
  signal?: AbortSignal,
): Promise<string[] | undefined> {
  const lines: string[] = [];
  for (let offset = 0; offset < entries.length; offset += ENTRIES_AT_ONCE) {
    const batch = entries.slice(offset, offset + ENTRIES_AT_ONCE).map((entry) => `./${entry}`);
    const { end } = await runProcess({
      command: "find",
      // With -H, a linked node_modules is looked at through its link.
      args: ["-H", ...batch, "-cnewer", stamp, "-print"],
      cwd: folder.root,
      env: process.env,
      signal,
      onLine: (line, stream) => stream === "stdout" && lines.push(line),
    });
    if (end.kind !== "exited" || end.code !== 0) return undefined;
  }
  // A name may not survive as a line of text.
  const isInside = withinAny(entries.map((entry) => `./${entry}`));
  const isWhole = (line: string) => isInside(line) && fs.lstatSync(folder.at(line), { throwIfNoEntry: false });
  return lines.every(isWhole) ? lines.map((line) => line.slice(2)) : undefined;
}
