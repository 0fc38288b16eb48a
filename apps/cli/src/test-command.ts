import fs from "node:fs";
import path from "node:path";
import { findTestCommand } from "@twokey/ecosystems";
import { namesIn } from "@twokey/workspace/internal";
import { foldersOfProject } from "./options/config.ts";

/** The command that a project's own files name for its tests. */
export function testCommand(cwd: string): string | undefined {
  const read = (name: string) => {
    const file = path.join(cwd, name);
    return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, "utf8") : undefined;
  };
  const inherits = (name: string) => foldersOfProject(cwd).some((folder) => fs.existsSync(path.join(folder, name)));
  return findTestCommand({ read, inherits, list: (folder) => namesIn(path.join(cwd, folder)) });
}
