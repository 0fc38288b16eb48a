import path from "node:path";
import picomatch from "picomatch";

/** A glob matches a file or anything in a folder. As in .gitignore, `*.json` matches at any depth below `folder`. */
export function globMatcher(globs: readonly string[], folder: string): (file: string) => boolean {
  if (globs.length === 0) return () => false;
  const literals = globs.map((glob) => path.posix.join(folder, glob));
  const base = folder.replace(/[^\w/.]/gu, (char) => (char < "\x80" ? `\\${char}` : char));
  const rooted = globs.map((glob) =>
    path.posix.join(base, glob.includes("*") && !glob.includes("/") ? "**" : "", glob),
  );
  const isMatch = picomatch(
    rooted.flatMap((glob) => (glob === "." ? ["**"] : [glob, `${glob}/**`])),
    { dot: true },
  );
  return (file) => literals.some((literal) => `${file}/`.startsWith(`${literal}/`)) || isMatch(file);
}
