import path from "node:path";
import { shellWord } from "@twokey/core/internal";

/** Paths here are from the project's root, which is itself the empty path. */
export function folderOf(file: string): string {
  return file.includes("/") ? path.posix.dirname(file) : "";
}

/** The file of this name in `folder`, or else in the nearest folder above it. */
export function nearest(name: string, folder: string, files: { has(file: string): boolean }): string | undefined {
  const file = path.posix.join(folder, name);
  if (files.has(file)) return file;
  return folder === "" ? undefined : nearest(name, folderOf(folder), files);
}

/** A shell command that, started in `start`, runs `command` in `folder`. */
export function runIn(start: string, folder: string, command: string): string {
  const way = path.posix.relative(`/${start}`, `/${folder}`);
  return way === "" ? command : `(cd ${shellWord(way)} && ${command})`;
}
