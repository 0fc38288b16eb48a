import fs from "node:fs";
import path from "node:path";
import type { CheckSetting, Variables } from "../ecosystem.ts";
import type { Installer, InstallView } from "../installer.ts";
import { JSON_FORMAT } from "../manifest/formats.ts";
import { isTable, parseTable, withParts } from "../manifest/parts.ts";

export function hasTestScript(manifest: string): boolean {
  try {
    const script: unknown = JSON.parse(manifest.trim()).scripts?.test;
    // `npm init` writes one that only fails.
    return typeof script === "string" && !script.includes("no test specified");
  } catch {
    return false;
  }
}

export const DEPENDENCY_KEYS = [
  "dependencies",
  "devDependencies",
  "optionalDependencies",
  "peerDependencies",
  "workspaces",
];

/** An npm lockfile without the project's own version, which `npm version` rewrites. */
export function lockedBy(text: string | undefined): string | undefined {
  const lock = parseTable(JSON_FORMAT, text);
  return lock && JSON.stringify(withParts(lock, {}, ["version", "packages..version"]));
}

const into = "node_modules";

export const NODE_INSTALLERS: readonly Installer[] = [
  { lockfile: "pnpm-lock.yaml", run: "pnpm install --frozen-lockfile --config.confirmModulesPurge=false", into },
  // Plug'n'Play has no such file, and so is always installed: its map holds the way from the project to yarn's cache.
  { lockfile: ".yarnrc.yml", run: "yarn install --immutable", into: "node_modules/.yarn-state.yml" },
  { lockfile: "yarn.lock", run: "yarn install --frozen-lockfile", into },
  { lockfile: "bun.lock", run: "bun install --frozen-lockfile", into },
  { lockfile: "bun.lockb", run: "bun install --frozen-lockfile", into },
  { lockfile: "package-lock.json", run: "npm ci", into },
  { lockfile: "npm-shrinkwrap.json", run: "npm ci", into },
  { lockfile: "package.json", run: "npm install --no-package-lock", into, applies: hasDependencies },
];

const MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

export function packageManager(hasLockfile: (name: string) => boolean): string {
  return Object.entries(MANAGERS).find(([lockfile]) => hasLockfile(lockfile))?.[1] ?? "npm";
}

async function hasDependencies(home: string, view: InstallView): Promise<boolean> {
  const manifest = parseTable(JSON_FORMAT, await view.read(path.posix.join(home, "package.json"))) ?? {};
  return DEPENDENCY_KEYS.map((key) => manifest[key]).some(
    (part) => (isTable(part) || Array.isArray(part)) && Object.keys(part).length > 0,
  );
}

/** A room's home is made of links. Node follows them and Plug'n'Play's map does not, so yarn is told the real path. */
export function yarnFolder({ env, runs }: CheckSetting): Variables {
  const folder = path.join(env.XDG_DATA_HOME ?? env.HOME ?? "/", env.XDG_DATA_HOME ? "yarn" : ".yarn", "berry");
  const isNeeded = runs("yarn") && !env.YARN_GLOBAL_FOLDER && fs.existsSync(folder);
  return isNeeded ? { YARN_GLOBAL_FOLDER: fs.realpathSync(folder) } : {};
}
