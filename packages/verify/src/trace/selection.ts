import path from "node:path";
import type { TreeFiles } from "../tree-files.ts";

/**
 * A runner's operand as a path, with `::` before the name of a single test. unittest takes dotted names, and cargo the
 * name of a file in `tests`.
 */
export function asTestPath(runner: string, word: string, folder: string, files: TreeFiles): string {
  if (runner === "cargo") {
    const isKnown = files.paths.some((file) => `/${file}`.replace(/(?:\/main)?\.rs$/, "").endsWith(`/${word}`));
    return isKnown ? "" : `tests/${word}.rs`;
  }
  if (runner !== "unittest" || !/^\w+(?:\.\w+)*$/.test(word) || word.endsWith(".py")) return word;
  const parts = word.split(".");
  const length = parts.findIndex((_, index) => !files.hasFolder(path.posix.join(folder, ...parts.slice(0, index + 1))));
  if (length === -1) return parts.join("/");
  return [`${parts.slice(0, length + 1).join("/")}.py`, ...parts.slice(length + 1)].join("::");
}

/** Whether `selector`, such as `test_a.py::Sums::test_zero[1]`, names a test that this text of its file lacks. */
export function namesAbsentTest(selector: string, text = ""): boolean {
  const name = /::(\w+)(?:\[.*)?$/s.exec(selector)?.[1];
  return name !== undefined && !new RegExp(`\\b${name}\\b`).test(text);
}
