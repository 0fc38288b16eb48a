import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { UsageError } from "@twokey/core";
import type { PluginPin } from "@twokey/core/internal";
import globalDirectory from "global-directory";
import { resolve } from "import-meta-resolve";
import * as z from "zod";
import { digestOf } from "./digest.ts";

const Dependencies = z.record(z.string(), z.unknown()).catch({});
const Manifest = z.object({
  dependencies: Dependencies,
  devDependencies: Dependencies,
  optionalDependencies: Dependencies,
});

export interface PluginPlaces {
  /** Where the worker starts. */
  cwd: string;
  /** The top of all that it can write to. */
  root: string;
}

/**
 * Finds a plugin by its absolute path or its package name, and runs none of it. A package is looked for beside twokey,
 * then among the global ones, and only then from the project, where it counts only if a manifest depends on it.
 */
export function findPlugin(specifier: string, { cwd, root }: PluginPlaces): PluginPin | undefined {
  const top = fs.realpathSync(root);
  const entry = path.isAbsolute(specifier) ? entryAt(specifier) : entryOfPackage(specifier, fs.realpathSync(cwd), top);
  if (entry === undefined) return undefined;
  return isInside(top, entry) ? { entry, digest: digestOf(entry) } : { entry };
}

function entryOfPackage(specifier: string, cwd: string, top: string): string | undefined {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const found = [path.dirname(fileURLToPath(import.meta.url)), ...globalPrefixes(), cwd]
    .map((folder) => resolveFrom(folder, specifier))
    .filter((entry) => entry !== undefined);
  const usable = found.find((entry) => !isInside(top, entry) || isDeclared(name, cwd, top));
  if (usable || found.length === 0) return usable;
  throw new UsageError(
    `${name} is in the project's node_modules, but no package.json asks for it; add it with \`npm install --save-dev ${name}\``,
  );
}

function entryAt(file: string): string | undefined {
  const stat = fs.statSync(file, { throwIfNoEntry: false });
  if (!stat?.isDirectory()) return stat && fs.realpathSync(file);
  // A package can import itself by name, which follows its `exports`.
  const name = z.object({ name: z.string() }).safeParse(manifestIn(file)).data?.name;
  return (name && resolveFrom(file, name)) || mainOf(file);
}

/** As Node reads a package without `exports`: `main` may be absent, name a folder, or lack its extension. */
function mainOf(folder: string): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(path.join(folder, "/"));
  } catch {
    return undefined;
  }
}

/** The folders whose `node_modules` holds what `npm install -g` or `yarn global add` installed. */
function globalPrefixes(): string[] {
  const { npm_config_prefix, NPM_CONFIG_PREFIX, NODE_PATH = "" } = process.env;
  const prefixes = [npm_config_prefix, NPM_CONFIG_PREFIX, path.join(process.execPath, "../..")];
  return [
    ...NODE_PATH.split(path.delimiter).map((folder) => path.dirname(folder)),
    ...prefixes.flatMap((prefix) => (prefix ? path.join(prefix, "lib") : [])),
    // A prefix in ~/.npmrc, or Homebrew's, is not where Node is.
    ...[globalDirectory.npm, globalDirectory.yarn].map(({ packages }) => path.dirname(packages)),
  ].filter((folder) => path.isAbsolute(folder));
}

function resolveFrom(folder: string, specifier: string): string | undefined {
  try {
    return fs.realpathSync(fileURLToPath(resolve(specifier, pathToFileURL(`${folder}/`).href)));
  } catch {
    // It is not installed there.
    return undefined;
  }
}

function isDeclared(name: string, folder: string, top: string): boolean {
  const lists = Object.values(Manifest.safeParse(manifestIn(folder)).data ?? {});
  return (
    lists.some((list) => Object.hasOwn(list, name)) ||
    (isInside(top, folder) && isDeclared(name, path.dirname(folder), top))
  );
}

function manifestIn(folder: string): unknown {
  try {
    return JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8").trim());
  } catch {
    return undefined;
  }
}

function isInside(folder: string, file: string): boolean {
  return file.startsWith(path.join(folder, "/"));
}
