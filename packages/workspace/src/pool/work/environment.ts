import path from "node:path";
import type { Environment } from "../../environment.ts";
import type { Relocation } from "../relocation.ts";

const STAYS = /^(?:HOME|TWOKEY_HOME)$/;
/** Set when twokey is started from a git hook. In a linked worktree they name paths outside the project. */
const GIT_PLACES: Readonly<Record<string, string>> = {
  GIT_WORK_TREE: "",
  GIT_DIR: ".git",
  GIT_COMMON_DIR: ".git",
  GIT_INDEX_FILE: ".git/index",
  GIT_OBJECT_DIRECTORY: ".git/objects",
};

/** The variables of `env` that would lead from the checkout at `root` to the user's folder, with their new values. */
export function overridesFor(root: string, relocation: Relocation, env: NodeJS.ProcessEnv): Environment {
  const overrides: Environment = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || STAYS.test(name)) continue;
    const place = GIT_PLACES[name];
    const moved = place === undefined ? relocation.text(value) : path.join(root, place);
    if (moved !== value) overrides[name] = moved;
  }
  return { ...overrides, GIT_CEILING_DIRECTORIES: path.dirname(root) };
}
