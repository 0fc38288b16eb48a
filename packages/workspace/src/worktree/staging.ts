import fs from "node:fs";
import path from "node:path";
import { removePath } from "../copy.ts";
import { Folder } from "../folder.ts";
import type { Store, TreeChange } from "../store/store.ts";

const PREFIX = ".twokey-staging-";

/**
 * Writes the new files in a folder of their own inside `target`, where a full disk harms nothing. `moveIn` then gives
 * one its place by a rename, so that no reader and no crash finds a part of it.
 */
export async function withStaged(
  store: Store,
  target: Folder,
  { writes, permissions }: { writes: readonly TreeChange[]; permissions: ReadonlyMap<string, number> },
  use: (moveIn: (file: string) => void) => Promise<void>,
): Promise<void> {
  const top = fs.mkdtempSync(path.join(target.root, PREFIX));
  try {
    fs.writeFileSync(path.join(top, ".gitignore"), "*\n");
    const staged = new Folder(path.join(top, "files"));
    fs.mkdirSync(staged.root);
    await store.write(staged.root, writes);
    for (const [file, mode] of permissions) if (staged.stat(file)?.isFile()) fs.chmodSync(staged.at(file), mode);
    await use((file) => moveIn(staged, target, file));
  } finally {
    await removePath(top);
  }
}

/** Removes what a killed process had staged. */
export async function sweepStaging(root: string): Promise<void> {
  for (const name of fs.readdirSync(root)) if (name.startsWith(PREFIX)) await removePath(path.join(root, name));
}

function moveIn(staged: Folder, target: Folder, file: string): void {
  const blocker = target.blocker(file);
  if (blocker !== undefined) fs.unlinkSync(target.at(blocker));
  target.makeParents(file);
  if (target.stat(file)?.isDirectory()) fs.rmSync(target.at(file), { recursive: true });
  const folder = path.posix.dirname(file);
  if (fs.statSync(target.at(folder)).dev === fs.statSync(staged.root).dev) {
    fs.renameSync(staged.at(file), target.at(file));
    return;
  }
  // No rename leads into a mounted folder.
  const beside = path.join(target.root, folder, `${PREFIX}file`);
  fs.cpSync(path.join(staged.root, file), beside, { verbatimSymlinks: true });
  fs.renameSync(beside, target.at(file));
}
