import fs from "node:fs";
import path from "node:path";
import { foldersOf, parentsOf } from "./git/path-list.ts";

/**
 * - `dependency`: installed packages. Cloned at Seal.
 * - `setting`: any other file or folder that a check may need. Cloned at Seal.
 * - `output`: made from the sources. Never cloned, since stale output proves nothing.
 * - `litter`: caches, logs and other tools' checkouts. Never cloned, and never missed.
 */
export type IgnoredKind = "dependency" | "setting" | "output" | "litter";

const DEPENDENCY_FOLDER =
  /^(?:node_modules|bower_components|jspm_packages|vendor|deps|Pods|__pypackages__|\.yarn|\.bundle)$/;
const OUTPUT_FOLDER =
  /^(?:(?:dist|build|out|lib|cmake-build)(?:[-_.].+)?|_build|_site|target|bin|obj|es|esm|cjs|umd|compiled|bundles?|outputs?|Debug|Release|zig-out|\.(?:next|nuxt|output|svelte-kit|build|tsbuild|vercel|docusaurus))$/;
const OUTPUT_FILE = /\.(?:o|a|obj|class|exe|map|tsbuildinfo|min\.js|bundle\.js)$/;
const LITTER_FOLDER =
  /^(?:__pycache__|coverage|htmlcov|test-results|\.?worktrees|\.(?:\w+_cache|cache|turbo|parcel-cache|nyc_output|gradle|tox|nox|hypothesis|zig-cache|nx|idea|vscode|direnv))$/;
const LITTER_FILE = /\.(?:pyc|pyo|log|swp)$|^\.(?:DS_Store|coverage|eslintcache)$/;
const COMPILED_SCRIPT = /\.(?:d\.[cm]?ts|[cm]?js)$/;
const ELF_AND_MACH_O = ["7f454c46", "cffaedfe", "cafebabe"];
const PLACEHOLDER = /(?:^|\/)\.(?:gitignore|gitkeep|keep)$/;

/** Judges ignored paths by their names and by the snapshot's files around them. */
export function ignoredKinds(
  root: string,
  files: Iterable<string>,
  declaredOutput: readonly string[],
): (entry: string) => IgnoredKind {
  const sources = lazily(() => new Set([...files].filter((file) => !PLACEHOLDER.test(file))));
  const sourceFolders = lazily(() => foldersOf(sources()));

  return (entry) => {
    const file = entry.replace(/\/$/, "");
    const name = path.posix.basename(file);
    // A folder with sources in it is not output, whatever it is called.
    const folders = [...parentsOf(file), ...(entry === file ? [] : [file])].filter((dir) => !sourceFolders().has(dir));
    for (const folder of folders) {
      const folderName = path.posix.basename(folder);
      if (DEPENDENCY_FOLDER.test(folderName) || isEnvironment(path.join(root, folder))) return "dependency";
      if (LITTER_FOLDER.test(folderName)) return "litter";
      if (OUTPUT_FOLDER.test(folderName) || declaredOutput.includes(folder)) return "output";
    }
    if (name === "node_modules" || name.startsWith(".pnp.")) return "dependency";
    if (entry !== file) return "setting";
    if (LITTER_FILE.test(name)) return "litter";
    const isCompiled = [".ts", ".tsx", ".mts", ".cts", ".coffee"].some(
      (extension) => COMPILED_SCRIPT.test(name) && sources().has(file.replace(COMPILED_SCRIPT, extension)),
    );
    const isOutput = isCompiled || OUTPUT_FILE.test(name) || declaredOutput.includes(file);
    return isOutput || isCompiledProgram(path.join(root, file)) ? "output" : "setting";
  };
}

function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function isEnvironment(folder: string): boolean {
  return fs.existsSync(path.join(folder, "pyvenv.cfg")) || fs.existsSync(path.join(folder, "conda-meta"));
}

/** `make` and `go build` leave a binary with no extension next to its sources. */
function isCompiledProgram(file: string): boolean {
  const stat = path.extname(file) === "" ? fs.lstatSync(file, { throwIfNoEntry: false }) : undefined;
  if (!stat?.isFile() || (stat.mode & 0o500) !== 0o500) return false;
  const magic = Buffer.alloc(4);
  const descriptor = fs.openSync(file, "r");
  fs.readSync(descriptor, magic);
  fs.closeSync(descriptor);
  return ELF_AND_MACH_O.includes(magic.toString("hex"));
}
