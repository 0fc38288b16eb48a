import path from "node:path";
import type { JobPath, RungResult } from "@twokey/core";
import type { TreeChange } from "@twokey/workspace";
import picomatch from "picomatch";
import type { Bench } from "../bench.ts";
import { refusal } from "./command.ts";
import { entriesOf } from "./entries.ts";

const NEVER_SEARCHED = [".git", "node_modules"];

/** A playbook's outputs are looked for in the snapshot, which they join even when they are ignored. */
export function outputRungs({ bar, outputs = [] }: Bench, changes: readonly TreeChange[]): RungResult[] {
  if (outputs.length === 0) return [];
  const files = new Set(bar.files.paths);
  for (const { path: file, after } of changes) files[after ? "add" : "delete"](file);
  return outputs.map((output) => {
    const name = { kind: "output", command: output.path, against: "delivered" } as const;
    const isThere =
      files.has(path.posix.join(bar.project.folder, output.path)) ||
      [...files].some(matcherOf(output, bar.project.folder));
    if (isThere !== (output.isDeleted === true)) return { ...name, status: "pass", durationMs: 0 };
    return refusal(name, isThere ? { code: "not-deleted" } : { code: "artifact", problem: "missing" });
  });
}

/** The files below `root` that a pattern names, from `root`. `folder` is where the pattern starts. */
export function filesMatching(pattern: JobPath, root: string, folder: string): string[] {
  const names = pattern.path.split("/");
  const fixed = names.findIndex((name) => /[*?]/.test(name));
  const walk = (inner: string): string[] =>
    entriesOf(path.join(root, inner)).flatMap((entry) => {
      const file = path.posix.join(inner, entry.name);
      return entry.isDirectory() ? (NEVER_SEARCHED.includes(entry.name) ? [] : walk(file)) : file;
    });
  return walk(path.posix.join(folder, ...names.slice(0, fixed))).filter(matcherOf(pattern, folder));
}

/** A path or pattern as a glob that means the same. */
export function globOf({ path: text, isPattern }: JobPath): string {
  return text.replace(isPattern ? /[[\]{}()!+@|\\]/g : /[*?[\]{}()!+@|\\]/g, "\\$&");
}

function matcherOf(given: JobPath, folder: string): (file: string) => boolean {
  const literal = path.posix.join(folder, given.path);
  if (!given.isPattern) return (file) => `${file}/`.startsWith(`${literal}/`);
  const glob = path.posix.join(folder && globOf({ path: folder }), globOf(given));
  const isMatch = picomatch(glob, { dot: true });
  return (file) => isMatch(file);
}
