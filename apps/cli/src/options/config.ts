import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { type Options, readValue } from "./parse.ts";
import { nearestOf } from "./suggest.ts";
import { OPTION_NAMES, optionOf } from "./table.ts";
import { readTextFile } from "./text-file.ts";

export const CONFIG_KEYS = OPTION_NAMES.filter((name) => optionOf(name).scope !== "call");

const PROJECT_FILES = ["twokey.yml", "twokey.yaml", ".twokeyrc"];
const CONFIG_VERSION = 1;

/** The options of the user's config file and then of the project's, so the later wins. */
export async function loadConfig(cwd: string): Promise<Options[]> {
  const configHome = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config");
  const user = [
    ...PROJECT_FILES.map((name) => path.join(configHome, "twokey", name)),
    path.join(os.homedir(), ".twokeyrc"),
  ];
  const project = foldersOfProject(cwd).flatMap((folder) => PROJECT_FILES.map((name) => path.join(folder, name)));
  const layers: Options[] = [];
  for (const candidates of [user, project]) {
    const file = candidates.find((candidate) => fs.existsSync(candidate));
    if (file) layers.push(parseConfig(await readTextFile(file), file));
  }
  return layers;
}

export function parseConfig(text: string, file: string): Options {
  const lineCounter = new LineCounter();
  // Every value is read as text, as a flag's is: `model: 4.10` keeps its zero.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, schema: "failsafe" });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error)
    throw new UsageError(
      `${at(error.pos[0])}: ${error.message}; correct the YAML, quoting any value with ": " or "*" in it`,
    );
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === "")) return {};
  if (!isMap(contents))
    throw new UsageError(
      `${at(contents.range[0])}: expected keys and values; write lines such as "verify-cmd: npm test"`,
    );

  const entries = contents.items.flatMap(({ key, value: node }) => {
    const [typed, place] = [String(key), at(key.range[0])];
    const value = plainValue(() => (isNode(node) ? node.toJS(document) : ""), place);
    if (typed === "version" && value !== String(CONFIG_VERSION)) {
      throw new UsageError(
        `${place}: config version ${value} is not one that this twokey reads (${CONFIG_VERSION}); upgrade twokey`,
      );
    }
    if (typed === "version" || typed === "$schema") return [];
    const name = CONFIG_KEYS.find((candidate) => candidate === typed);
    if (!name) throw unknownKey(typed, place);
    return /^(?:|~|null)$/.test(String(value)) && typeof value === "string"
      ? []
      : [[name, readValue(name, value, `${place}: ${name}`)]];
  });
  return Object.fromEntries(entries);
}

function plainValue(read: () => unknown, place: string): unknown {
  try {
    return read();
  } catch (error) {
    throw new UsageError(
      `${place}: ${error instanceof Error ? error.message : error}; put quotes around a value that starts with *`,
    );
  }
}

function unknownKey(key: string, place: string): UsageError {
  const isFlagOnly = OPTION_NAMES.some((name) => name === key);
  const guess = nearestOf(key.replace(/^-+/, ""), CONFIG_KEYS);
  const remedy = guess ? `did you mean "${guess}"?` : "the keys are the flags of `twokey run --help`";
  return new UsageError(`${place}: "${key}" is not a config key; ${isFlagOnly ? `give it as --${key}` : remedy}`);
}

/** From `cwd` up to the top of its repository; `cwd` alone outside one. */
function foldersOfProject(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; folder !== folders.at(-1); folder = path.dirname(folder)) {
    folders.push(folder);
    if (fs.existsSync(path.join(folder, ".git"))) return folders;
  }
  return [cwd];
}
