import fs from "node:fs";
import path from "node:path";

/** Everything below a folder, each folder before what it holds. Links are not followed. */
export function* entriesUnder(folder: string): Generator<{ file: string; isFolder: boolean }> {
  for (const entry of entriesOf(folder)) {
    const file = path.join(folder, entry.name);
    yield { file, isFolder: entry.isDirectory() };
    if (entry.isDirectory()) yield* entriesUnder(file);
  }
}

export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // Tests of permissions leave folders behind that cannot be read.
    return [];
  }
}
