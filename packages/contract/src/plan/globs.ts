import path from "node:path";
import { anyFolder, anyGlob } from "./glob-index.ts";

/** A glob matches a file or anything in a folder. As in .gitignore, `*.json` matches at any depth below `folder`. */
export function globMatcher(globs: readonly string[], folder = ""): (file: string) => boolean {
  if (globs.length === 0) return () => false;
  const isNamed = anyFolder(globs.map((glob) => path.posix.join(folder, glob)));
  const base = folder.replace(/[^\w/.]/gu, (char) => (char < "\x80" ? `\\${char}` : char));
  const rooted = globs.map((glob) =>
    path.posix.join(base, glob.includes("*") && !glob.includes("/") ? "**" : "", glob),
  );
  const isMatch = anyGlob(rooted.flatMap((glob) => (glob === "." ? ["**"] : [glob, `${glob}/**`])));
  return (file) => isNamed(file) || isMatch(file);
}
