// Source may be named like a test: `ab_test.py`, `commands/test.js`, `spec/parser.ts`. What imports it gives it away.

import { isTestPath } from "@twokey/ecosystems";
import { importsOf, isFixtureCode, isTestCode, splitRustTests, TEST_HINT } from "@twokey/ecosystems/internal";
import { isToolingPath } from "../trace/names.ts";
import type { TreeFiles } from "../tree-files.ts";
import { countDeclaredTests } from "./declarations.ts";

/** No one gives a module such a name. */
export const SURELY_A_TEST = /\.(?:test|spec)\.\w+$|_test\.go$|^tests?\/|(?:^|\/)(?:__\w+__\/|conftest\.py$)/;
/** No runner picks these up by their names: they are compiled with the code around them, or not at all. */
const IMPORT_OF_A_TEST = '(from|import|require|include|mod |^[[:space:]]*([a-z_]+ )?").*(test|spec|e2e|fixtures)';
/** These borrow the tests' fixtures, and are not the product. */
const DEMONSTRATION = /\.stories\.|(?:^|[/._-])(?:mocks?|seeds?|examples?|bench(?:marks?)?)[/._-]/;
const IMPORTERS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "py", "rb", "go", "rs", "c", "cc", "cpp", "h"];
export const MOST_FILES = 200;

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

function codeOf(file: string, text = ""): string {
  return file.endsWith(".rs") ? splitRustTests(text).code : text;
}
