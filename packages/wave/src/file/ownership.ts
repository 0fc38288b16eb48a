import { globMatcher } from "@twokey/contract/internal";
import { globOf } from "@twokey/core/internal";
import type { WaveAgent } from "./document.ts";
import { fault } from "./fault.ts";

/** What an agent must deliver. Throws for anything that it could not write. */
export function deliversOf({ id, owns, deliverables, proofs }: WaveAgent): string[] {
  const isOwned = globMatcher(owns.map(({ text }) => asGlob(unslashed(text))));
  const files = [...deliverables, ...proofs].map((line) => {
    const file = unslashed(line.text);
    if (file === "." || file.includes("*")) throw fault(line, `${id} cannot deliver ${line.text}; name each file`);
    if (isOwned(file)) return file;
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
