import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { nearestOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { type Options, readValue } from "./parse.ts";
import { OPTION_NAMES, optionOf } from "./table.ts";
import { readTextFile } from "./text-file.ts";
import { readYamlEntries, requireVersion } from "./yaml-file.ts";

export const CONFIG_KEYS = OPTION_NAMES.filter((name) => optionOf(name).scope !== "call");

export const PROJECT_FILES = ["twokey.yml", "twokey.yaml", ".twokeyrc"];
export const CONFIG_VERSION = 1;

export interface ConfigFile {
  file: string;
  options: Options;
  /** It came with the project, and is not the user's own. */
  isProjects: boolean;
}

export async function configFiles(cwd: string, read = readIfThere): Promise<ConfigFile[]> {
  const configHome = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config");
  const user = [
    ...PROJECT_FILES.map((name) => path.join(configHome, "twokey", name)),
    path.join(os.homedir(), ".twokeyrc"),
  ];
  const project = foldersOfProject(cwd).flatMap((folder) => PROJECT_FILES.map((name) => path.join(folder, name)));
  const files: ConfigFile[] = [];
  for (const candidates of [user, project]) {
    for (const file of candidates) {
      const text = await read(file);
      if (text === undefined) continue;
      files.push({ file, options: parseConfig(text, file), isProjects: !user.includes(file) });
      break;
    }
  }
  return files;
}

export async function readIfThere(file: string): Promise<string | undefined> {
  return fs.existsSync(file) ? readTextFile(file) : undefined;
}

export function parseConfig(text: string, file: string): Options {
  const entries = requireVersion(readYamlEntries(text, file, "verify-cmd: npm test"), CONFIG_VERSION);
  const options = entries.flatMap(({ key, value, place }) => {
    const name = CONFIG_KEYS.find((candidate) => candidate === key);
    if (!name) throw unknownKey(key, place);
    return value === undefined ? [] : [[name, readValue(name, value, `${place}: ${name}`)]];
  });
  return withPathsFrom(path.dirname(file), Object.fromEntries(options));
}

/** A path in a file is from that file's folder, and one in a flag is from the current folder. */
export function withPathsFrom(folder: string, options: Options): Options {
  const { "cost-table": table, contract, holdout, plugin, "plan-file": plan } = options;
  const absolute = (file: string) => path.resolve(folder, file.replace(/^~(?=\/)/, os.homedir()));
  const isPath = (from: string) => /^[./~]/.test(from) || (/\.[cm]?js$/.test(from) && fs.existsSync(absolute(from)));
  const places = (["sandbox-read", "sandbox-write", "sandbox-hide"] as const).filter((name) => options[name]);
  return {
    ...options,
    ...Object.fromEntries(places.map((name) => [name, options[name]?.map(absolute)])),
    ...(table && { "cost-table": absolute(table) }),
    ...(contract && { contract: absolute(contract) }),
    ...(plan && { "plan-file": absolute(plan) }),
    ...(holdout && { holdout: absolute(holdout) }),
    ...(plugin && { plugin: plugin.map(({ name, from }) => ({ name, from: isPath(from) ? absolute(from) : from })) }),
  };
}

function unknownKey(key: string, place: string): UsageError {
  const isFlagOnly = OPTION_NAMES.some((name) => name === key);
  const guess = nearestOf(key.replace(/^-+/, ""), CONFIG_KEYS);
  const remedy = guess ? `did you mean "${guess}"?` : "the keys are the flags of `twokey run --help`";
  return new UsageError(`${place}: "${key}" is not a config key; ${isFlagOnly ? `give it as --${key}` : remedy}`);
}

/** From `cwd` up to the top of its repository; `cwd` alone outside one. */
export function foldersOfProject(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; folder !== folders.at(-1); folder = path.dirname(folder)) {
    folders.push(folder);
    if (fs.existsSync(path.join(folder, ".git"))) return folders;
  }
  return [cwd];
}

export function projectConfigPath(cwd: string): string | undefined {
  return foldersOfProject(cwd)
    .flatMap((folder) => PROJECT_FILES.map((name) => path.join(folder, name)))
    .find((file) => fs.lstatSync(file, { throwIfNoEntry: false }));
}
