import type { Bar } from "../bar.ts";
import type { TestName } from "../outcomes/outcomes.ts";
import { isSameFile } from "../roll-call/test-files.ts";
import { TestSource } from "../test-source/test-source.ts";
import type { TestEdits } from "./edits.ts";

/**
 * The sealed files that a test may be in. Most runners do not say, so it is looked for by its title and its suites.
 * Of several that fit, the edited ones are taken. None fits a test whose whole name is put together at run time.
 */
export async function homesOf(bar: Bar, edits: TestEdits, test: TestName): Promise<string[]> {
  const { files, protection } = bar;
  const parts = test.name.split(" > ");
  const spelling = async (text: string) =>
    text === "" || text.includes("\n")
      ? []
      : (await files.store.grep(files.tree, [text], [])).filter((file) => protection.guardOf(file));
  const declaring = edits.tests.filter(({ before }) => before.titled(test.title).length > 0).map(({ path }) => path);
  let found = test.file === undefined ? [] : files.paths.filter((file) => isSameFile(file, test.file ?? ""));
  if (found.length === 0) found = [...new Set([...declaring, ...(await spelling(test.title))])];
  if (found.length === 0)
    found = edits.tests.filter((file) => file.before.titled(undefined).length > 0).map(({ path }) => path);
  if (found.length === 0 && parts.length > 1) found = await spelling(parts[0] ?? "");

  const scores = await Promise.all(
    found.map(async (file) => {
      const source = await sealedSource(bar, edits, file);
      const isDeclared = source.titled(test.title).length > 0;
      // Rust's modules are spelled in a test's path, and not in its file.
      return (
        (isDeclared ? parts.length + 1 : 0) +
        parts.filter((part) => source.text.includes(part) || file.includes(part)).length
      );
    }),
  );
  const best = found.filter((_, index) => scores[index] === Math.max(...scores));
  const edited = best.filter((file) => edits.files.has(file));
  const affected = edited.filter((file) => edits.files.get(file)?.affects(test.title));
  return [affected, edited, best.slice(0, 1)].find(({ length }) => length > 0) ?? [];
}

export async function sealedSource({ files, protection }: Bar, edits: TestEdits, file: string): Promise<TestSource> {
  const isInline = protection.guardOf(file) === "inline-tests";
  return edits.files.get(file)?.before ?? new TestSource(file, await files.read(file), { isInline });
}
