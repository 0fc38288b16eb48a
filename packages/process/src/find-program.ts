import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

const DEFAULT_PATH = "/usr/bin:/bin";

/** The executable file that a shell in `cwd` would run for `name`. A name with a slash skips the search. */
export function findProgram(name: string, where: { cwd: string; path: string | undefined }): string | undefined {
  const folders = name.includes("/") ? ["."] : (where.path ?? DEFAULT_PATH).split(delimiter);
  return folders.map((folder) => resolve(where.cwd, folder, name)).find(isExecutableFile);
}

function isExecutableFile(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
