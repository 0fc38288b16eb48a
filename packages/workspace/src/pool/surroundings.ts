import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { execaSync } from "execa";
import { removePath } from "../copy.ts";
import type { Environment } from "../environment.ts";
import { isWithin } from "./relocation.ts";

// What a project has for being where it is, and a checkout somewhere else would lack.

/** Links all that lies beside `project` to lie beside `root` too, so that `../lib` means the same there. */
export async function linkSiblings(project: string, root: string): Promise<void> {
  const [theirs, ours] = [path.dirname(project), path.dirname(root)];
  for (const name of fs.readdirSync(ours)) if (name !== path.basename(root)) await removePath(path.join(ours, name));
  for (const name of namesIn(theirs)) {
    const sibling = path.join(theirs, name);
    const isOwn = name === ".git" || name === path.basename(root) || sibling === project || isWithin(sibling, root);
    if (!isOwn) fs.symlinkSync(sibling, path.join(ours, name));
  }
}

/** mise trusts a config by its path. These variables have it trust the checkout, if it trusts the project. */
export function miseTrust(project: string, root: string): Environment {
  if (!namesIn(project).some((name) => /^\.?mise\b|^\.config$/.test(name))) return {};
  const { stdout } = execaSync("mise", ["trust", "--show"], { cwd: project, reject: false, timeout: 10_000 });
  const spellings = [project, project.replace(os.homedir(), "~")].map((folder) => `${folder}: trusted`);
  if (!stdout?.split("\n").some((line) => spellings.includes(line))) return {};
  return { MISE_TRUSTED_CONFIG_PATHS: [process.env.MISE_TRUSTED_CONFIG_PATHS, root].filter(Boolean).join(":") };
}

/** A folder that is missing or closed to us has nothing to offer. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
