// Source may be named like a test: `ab_test.py`, `commands/test.js`, `spec/parser.ts`. What imports it gives it away.

import path from "node:path";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { isToolingPath } from "../trace/names.ts";
import type { TreeFiles } from "../tree-files.ts";
import { isFixtureCode, isTestCode, isTestPath, TEST_HINT } from "./conventions.ts";
import { countDeclaredTests } from "./declarations.ts";
import { importsOf } from "./imports.ts";
import { splitRustTests } from "./rust-tests.ts";

/** No one gives a module such a name. */
const SURELY_A_TEST = /\.(?:test|spec)\.\w+$|_test\.go$|^tests?\/|(?:^|\/)(?:__\w+__\/|conftest\.py$)/;
/** No runner picks these up by their names: they are compiled with the code around them, or not at all. */
const COMPILED_IN = /^(?!.*testdata\/).*\.go$|(?:^|\/)src\/.*\.rs$/;
const IMPORT_OF_A_TEST = '(from|import|require|include|mod |^[[:space:]]*([a-z_]+ )?").*(test|spec|e2e|fixtures)';
/** These borrow the tests' fixtures, and are not the product. */
const DEMONSTRATION = /\.stories\.|(?:^|[/._-])(?:mocks?|seeds?|examples?|bench(?:marks?)?)[/._-]/;
const IMPORTERS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "py", "rb", "go", "rs", "c", "cc", "cpp", "h"];
const MOST_FILES = 200;

/** The sealed files that are named like tests, hold none, and are imported by the project's source. */
export async function misnamedSource(files: TreeFiles, servesChecks: (file: string) => boolean): Promise<Set<string>> {
  const doubtful = files
    .mentioning(TEST_HINT)
    .filter((file) => (isTestCode(file) || isFixtureCode(file)) && !SURELY_A_TEST.test(file));
  const source = new Set<string>();
  if (doubtful.length === 0) return source;

  const mentions = await files.matchingLines(IMPORT_OF_A_TEST, IMPORTERS);
  const importers = [...mentions.keys()]
    .filter((file) => !isTestPath(file) && !isToolingPath(file) && !DEMONSTRATION.test(file) && !servesChecks(file))
    .slice(0, MOST_FILES);
  for (const importer of importers) {
    const lines = importer.endsWith(".rs") ? undefined : mentions.get(importer);
    const isWhole = lines === undefined || source.has(importer);
    const text = isWhole ? codeOf(importer, await files.read(importer)) : lines;
    for (const file of doubtful.filter(importsOf(importer, text))) {
      if (source.has(file) || source.size >= MOST_FILES) continue;
      if (countDeclaredTests(codeOf(file, await files.read(file))) > 0) continue;
      source.add(file);
      importers.push(file);
    }
  }
  return source;
}

/** The new files that are named like tests, and without which the source or a sealed test could not even load. */
export async function misnamedNewSource(
  { files, protection }: Bar,
  changes: readonly TreeChange[],
): Promise<Set<string>> {
  const isDoubtful = ({ path: file, before }: TreeChange) =>
    !before && protection.guardOf(file) === "test" && !SURELY_A_TEST.test(file);
  const doubtful = changes
    .filter(isDoubtful)
    .slice(0, MOST_FILES)
    .map((change) => change.path);
  const source = new Set(doubtful.filter((file) => COMPILED_IN.test(file)));
  if (doubtful.length === source.size) return source;

  const unguarded = changes.filter((change) => protection.guardOf(change.path) === undefined);
  const stems = doubtful.map((file) => path.posix.basename(file.replace(/(?:\/(?:index|__init__))?\.\w+$/, "")));
  const mentioning = await files.store.grep(files.tree, stems, []);
  const importers = [...mentioning.map((file) => ({ path: file, after: files.entries.get(file) })), ...unguarded].slice(
    -MOST_FILES,
  );
  for (const { path: importer, after } of importers) {
    for (const file of doubtful.filter(importsOf(importer, (await files.textOf(after)) ?? ""))) {
      if (source.has(file)) continue;
      source.add(file);
      importers.push({ path: file, after: changes.find((change) => change.path === file)?.after });
    }
  }
  return source;
}

function codeOf(file: string, text = ""): string {
  return file.endsWith(".rs") ? splitRustTests(text).code : text;
}
