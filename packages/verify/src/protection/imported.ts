import path from "node:path";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";

/** No one gives a module such a name. */
const SURELY_A_TEST = /\.(?:test|spec)\.\w+$|_test\.go$|^tests?\/|(?:^|\/)(?:__\w+__\/|conftest\.py$)/;
const IMPORT =
  /(?:\bfrom|\bimport|\brequire(?:_relative)?|\binclude)[ (]{0,2}["']([^"'\n]{1,300})["']|^[ \t]*(?:from|import) ([\w., ]{1,300})/gm;
const MOST_FILES = 200;

/**
 * The new files that are named like tests but are source, since the source or a sealed test imports them:
 * `ab_test.py`, `test-runner.js`, `spec/parser.ts`. Without them an honest change could not even load.
 */
export async function importedNewFiles(
  { files, protection }: Bar,
  changes: readonly TreeChange[],
): Promise<Set<string>> {
  const isDoubtful = ({ path: file, before }: TreeChange) =>
    !before && protection.guardOf(file) === "test" && !SURELY_A_TEST.test(file);
  const doubtful = changes
    .filter(isDoubtful)
    .slice(0, MOST_FILES)
    .map((change) => change.path);
  const imported = new Set<string>();
  if (doubtful.length === 0) return imported;

  const sources = changes.filter((change) => protection.guardOf(change.path) === undefined);
  const mentioning = await files.store.grep(
    files.tree,
    doubtful.map((file) => path.posix.basename(modulePath(file))),
    [],
  );
  const importers = [...mentioning.map((file) => ({ path: file, after: files.entries.get(file) })), ...sources].slice(
    -MOST_FILES,
  );
  for (const { path: importer, after } of importers) {
    const targets = importsOf(importer, (await files.textOf(after)) ?? "");
    for (const file of doubtful.filter((candidate) => !imported.has(candidate))) {
      if (!targets.some((target) => modulePath(file).endsWith(target))) continue;
      imported.add(file);
      importers.push({ path: file, after: changes.find((change) => change.path === file)?.after });
    }
  }
  return imported;
}

function modulePath(file: string): string {
  return `/${file.replace(/(?:\/(?:index|__init__))?\.\w+$/, "")}`;
}

/** Each import as the end of a path, without its extension. */
function importsOf(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, quoted, dotted = ""]) => {
    if (quoted === undefined)
      return dotted.split(/[ ,]+/).map((name) => `/${name.replace(/^\.+/, "").replaceAll(".", "/")}`);
    const target = quoted.startsWith(".")
      ? path.posix.join(path.posix.dirname(file), quoted)
      : quoted.replace(/^[@~#]\//, "");
    return `/${target.replace(/(?:\/index)?(?:\.\w+)?$/, "")}`;
  });
}
