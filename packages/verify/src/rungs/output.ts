import path from "node:path";
import { anyGlob } from "@twokey/contract/internal";
import { globOf, type JobPath } from "@twokey/core/internal";
import { entriesOf } from "../run/entries.ts";
import { refusal } from "../run/execute.ts";
import type { ChangeInput, Rung } from "./rung.ts";

const NEVER_SEARCHED = [".git", "node_modules"];

/** A playbook's outputs are looked for in the snapshot, which they join even when they are ignored. */
export const outputRung: Rung<ChangeInput> = {
  async *judge({ context: { bar, outputs = [] }, changes }) {
    if (outputs.length === 0) return;
    const files = new Set(bar.files.paths);
    for (const { path: file, after } of changes) files[after ? "add" : "delete"](file);
    for (const output of outputs) {
      const name = { kind: "output", command: output.path, against: "delivered" } as const;
      const isThere =
        files.has(path.posix.join(bar.project.folder, output.path)) ||
        [...files].some(matcherOf(output, bar.project.folder));
      if (isThere !== (output.isDeleted === true)) yield { ...name, status: "pass", durationMs: 0 };
      else yield refusal(name, isThere ? { code: "not-deleted" } : { code: "artifact", problem: "missing" });
    }
  },
};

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

function matcherOf(given: JobPath, folder: string): (file: string) => boolean {
  const literal = path.posix.join(folder, given.path);
  if (!given.isPattern) return (file) => `${file}/`.startsWith(`${literal}/`);
  const glob = path.posix.join(folder && globOf({ path: folder }), globOf(given));
  return anyGlob([glob]);
}
