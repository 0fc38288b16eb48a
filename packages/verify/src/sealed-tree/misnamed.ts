import path from "node:path";
import { importsOf } from "@twokey/ecosystems/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { MOST_FILES, SURELY_A_TEST } from "../protection/misnamed.ts";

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

const COMPILED_IN = /^(?!.*testdata\/).*\.go$|(?:^|\/)src\/.*\.rs$/;
