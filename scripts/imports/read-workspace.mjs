import fs from "node:fs";
import path from "node:path";
import { parseSync, Visitor } from "vite";
import { kindOf } from "./layers.mjs";

/**
 * @typedef {object} Member A package of the workspace.
 * @property {string} name
 * @property {string} folder
 * @property {string} kind Its name in the layers.
 * @property {string[]} dependencies What its sources may import.
 * @property {Import[]} imports
 */

/** @typedef {{ specifier: string, file: string, line: number }} Import */

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

/** @returns {Member[]} */
export function readWorkspace() {
  return ["apps", "packages"]
    .flatMap((group) => pathsIn(group, { recursive: false }))
    .filter((folder) => fs.existsSync(path.join(folder, "package.json")))
    .map(readMember);
}

/** @param {string} folder */
function readMember(folder) {
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const kind = kindOf(folder);
  // An app is bundled, so its devDependencies ship with it. A library's serve only its tests.
  const bundled = kind === "app" ? manifest.devDependencies : {};
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies };
  const sources = pathsIn(path.join(folder, "src"), { recursive: true }).filter((file) => SOURCE_FILE.test(file));
  const dependencies = Object.keys({ ...declared, ...bundled });
  return { name: manifest.name, folder, kind, dependencies, imports: sources.flatMap(importsOf) };
}

/**
 * Static, dynamic and type-only imports, and re-exports.
 * @param {string} file
 */
function importsOf(file) {
  const text = fs.readFileSync(file, "utf8");
  const { program, errors } = parseSync(file, text);
  if (errors[0]) throw new Error(`${file} cannot be parsed: ${errors[0].message}`);

  /** @type {Import[]} */
  const imports = [];
  /** @param {{ source: { start: number, value?: unknown } | null }} node */
  const note = ({ source }) => {
    if (typeof source?.value !== "string") return;
    imports.push({ specifier: source.value, file, line: text.slice(0, source.start).split("\n").length });
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    TSImportType: note,
    ExportNamedDeclaration: note,
    ExportAllDeclaration: note,
  }).visit(program);
  return imports;
}

/**
 * @param {string} folder
 * @param {{ recursive: boolean }} depth
 */
function pathsIn(folder, { recursive }) {
  if (!fs.existsSync(folder)) return [];
  return fs.readdirSync(folder, { recursive, encoding: "utf8" }).map((name) => path.join(folder, name));
}
