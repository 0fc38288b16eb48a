import fs from "node:fs";
import path from "node:path";
import { foldersOfProject, projectConfigPath } from "./config.ts";

/** The `.goalyrc` of a project that has no config of twokey's. */
export function goalyrcOf(cwd: string): string | undefined {
  if (projectConfigPath(cwd)) return undefined;
  return foldersOfProject(cwd)
    .map((folder) => path.join(folder, ".goalyrc"))
    .find((file) => fs.existsSync(file));
}
