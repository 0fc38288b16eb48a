import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Folder } from "../folder.ts";
import { readNote, writeNote } from "../note.ts";

const Swept = z.object({ version: z.literal(1), folders: z.array(z.string()) });

/** Notes that a checkout, whose folders are these, has nothing but tracked files. */
export function noteSwept(dir: string, folders: readonly string[]): void {
  writeNote(path.join(dir, "swept.json"), { version: 1, folders });
}

/** Uses up the note. A new file changes its folder, so a look at each folder spares a look at every name. */
export function isStillSwept(dir: string, checkout: Folder): boolean {
  const note = path.join(dir, "swept.json");
  const folders = readNote(note, Swept)?.folders;
  if (!folders) return false;
  const noted = fs.statSync(note).mtimeMs;
  fs.rmSync(note);
  const changedAt = (folder: string) => fs.lstatSync(checkout.at(folder), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  return folders.every((folder) => changedAt(folder) <= noted);
}
