import fs from "node:fs";

/** The bytes that these files and folders take on disk. No link is followed, and what cannot be read counts as nothing. */
export function diskUse(paths: readonly string[]): number {
  const seen = new Set<number>();
  const pending = paths.map((file) => Buffer.from(file));
  let bytes = 0;
  for (let file = pending.pop(); file; file = pending.pop()) {
    try {
      const stat = fs.lstatSync(file);
      if (stat.nlink > 1 && seen.has(stat.ino)) continue;
      if (stat.nlink > 1) seen.add(stat.ino);
      bytes += stat.blocks * 512;
      for (const name of stat.isDirectory() ? fs.readdirSync(file, "buffer") : [])
        pending.push(Buffer.concat([file, Buffer.from("/"), name]));
    } catch {
      // A live run removes files as it goes.
    }
  }
  return bytes;
}
