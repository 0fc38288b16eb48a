import path from "node:path";
import { LINK_MODE, type TreeEntry } from "../../store/store.ts";

/** What a room has to know about the files of a start tree. */
export interface Traits {
  links: string[];
  /** Build caches that are safe to keep, because their tools notice every changed source. */
  caches: string[];
  usesPnpm: boolean;
}

export function traitsOf(files: ReadonlyMap<string, TreeEntry>): Traits {
  const traits: Traits = { links: [], caches: [], usesPnpm: false };
  files.forEach(({ mode }, file) => {
    if (mode === LINK_MODE) traits.links.push(file);
    if (!file.endsWith("ml")) return;
    const name = path.posix.basename(file);
    if (name === "Cargo.toml") traits.caches.push(path.posix.join(file, "../target"));
    if (name === "pnpm-lock.yaml" || name === "pnpm-workspace.yaml") traits.usesPnpm = true;
  });
  return traits;
}
