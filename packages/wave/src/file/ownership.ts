import { anyFolder, anyGlob } from "@twokey/core";
import { globOf } from "@twokey/verify";
import picomatch from "picomatch";
import type { WaveAgent } from "./document.ts";
import { fault } from "./fault.ts";

/** What an agent must deliver. Throws for anything that it could not write. */
export function deliversOf({ id, owns, deliverables, proofs }: WaveAgent): string[] {
  const owned = owns.map(({ text }) => unslashed(text));
  const starred = owned.filter((text) => text.includes("*")).map(asGlob);
  const globs = starred.flatMap((glob) => [glob.includes("/") ? glob : `**/${glob}`, `${glob}/**`]);
  const isMatch = anyGlob(globs, (some) => picomatch(some, { dot: true }));
  const [ownsAll, isNamed] = [owned.includes("."), anyFolder(owned)];
  const files = [...deliverables, ...proofs].map((line) => {
    const file = unslashed(line.text);
    if (file === "." || file.includes("*")) throw fault(line, `${id} cannot deliver ${line.text}; name each file`);
    if (ownsAll || isNamed(file) || isMatch(file)) return file;
    throw fault(
      line,
      `${id} must deliver ${file}, which is outside the paths that it owns; add it to its File ownership`,
    );
  });
  return [...new Set(files)];
}

export function unslashed(file: string): string {
  return file.replace(/\/$/, "");
}

/** `app/[id]/` means itself. No file is named with a star, so a path with one is a pattern. */
export function asGlob(path: string): string {
  return globOf({ path, isPattern: path.includes("*") || undefined });
}
