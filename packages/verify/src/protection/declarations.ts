import { isTestPath } from "@twokey/ecosystems";
import type { TreeFiles } from "../tree-files.ts";

const DECLARATION =
  /^[ \t]*(?:(?:test|it)(?:\.\w+)?[ (]{1,2}["'`[]|(?:async )?def test|func Test|#\[(?:\w+::)?test\]|@[Tt]est\b|>>> )|\b(?:test|it)"\)\(/gm;
const TOP_LEVEL_TEST = "^((describe|it|test)\\([\"'`]|(async )?def test_|class .*TestCase\\))";
const SCRIPT_OFFER = /^export\b|\bexports\b/m;
/** A public function or class that is neither a test nor a fixture. */
const PYTHON_OFFER =
  /(?<!fixture.{0,200}\s{1,2})^(?:(?:async )?def (?!test|_|set[uU_]|tear)|class (?!Test|_|.*TestCase))/m;
const MOST_FILES = 200;

export function countDeclaredTests(text = ""): number {
  return text.match(DECLARATION)?.length ?? 0;
}

/** Tests under names of the project's own choosing: the files that declare tests and offer nothing else. */
export async function unconventionalTests(files: TreeFiles): Promise<Set<string>> {
  const extensions = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "py"];
  const declaring = [...(await files.matchingLines(TOP_LEVEL_TEST, extensions, 1)).keys()];
  const tests = new Set<string>();
  for (const file of declaring.filter((candidate) => !isTestPath(candidate)).slice(0, MOST_FILES)) {
    const text = (await files.read(file)) ?? "";
    const isTest = file.endsWith(".py") ? /assert/.test(text) && !PYTHON_OFFER.test(text) : !SCRIPT_OFFER.test(text);
    if (isTest) tests.add(file);
  }
  return tests;
}
