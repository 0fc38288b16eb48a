import { isTestCode } from "@twokey/ecosystems/internal";
import type { TreeEntry } from "@twokey/workspace";
import type { TreeRun } from "../suite/tree-run.ts";
import { withFailingTests, withWrongValues } from "../test-source/sabotage.ts";
import { TestSource } from "../test-source/test-source.ts";
import type { Comparison } from "./comparison.ts";

const MOST_FILES_READ = 200;

/**
 * Whether the checks as delivered go red when tests are broken on purpose. Where they name their tests, one file is
 * broken and a test must be reported as failed: a script that only looks at the files, as a linter does, proves nothing.
 */
export async function provesRunner(comparison: Comparison, delivered: TreeRun): Promise<boolean> {
  const { suite } = comparison;
  const { bar, delivered: tree } = suite.climb;
  const victims = await victimsIn(comparison, delivered);
  // The script is the only test that there is.
  if (victims.length === 0) return (await comparison.onOldSource()).checks.some(({ outcomes }) => !outcomes.isGreen);

  for (const sabotage of [withFailingTests, withWrongValues]) {
    const broken = new Map<string, TreeEntry>();
    for (const { path, mode, source } of victims) {
      const text = sabotage(path, source);
      if (text !== undefined) broken.set(path, { mode, id: await bar.files.store.writeText(text) });
    }
    if (broken.size === 0) continue;
    const { checks } = await suite.observe(await bar.files.store.patch(tree, broken));
    const isCaught = checks.some(({ outcomes }, index) => {
      const before = delivered.checks[index]?.outcomes;
      return (
        !outcomes.isGreen && (before?.reports.length ? outcomes.failed.length > before.failed.length : before?.isGreen)
      );
    });
    if (isCaught) return true;
  }
  return false;
}

/** The tree's id picks among the files whose tests passed, so a worker cannot know beforehand which it will be. */
async function victimsIn({ suite, edits }: Comparison, { checks }: TreeRun) {
  const { bar, delivered } = suite.climb;
  const files = [...(await bar.files.store.listing(delivered))].filter(
    ([path]) => isTestCode(path) || bar.protection.inline.includes(path),
  );
  const passed = new Set(
    checks.flatMap(({ outcomes }) => outcomes.tests.flatMap(({ status, title }) => (status === "passed" ? title : []))),
  );
  const found: { path: string; mode: string; source: TestSource }[] = [];
  for (const [path, entry] of files.slice(0, MOST_FILES_READ)) {
    const source = new TestSource(path, await bar.files.textOf(entry));
    if (source.declarations.length > 0) found.push({ path, mode: entry.mode, source });
  }
  const heard = found.filter(({ source }) => source.declarations.some(({ title }) => passed.has(title ?? "")));
  const sealed = heard.filter(
    ({ path, source }) => edits.changes.get(path)?.change !== "added" && source.assertionsOf([]).statements.length > 0,
  );
  const pool = sealed.length > 0 ? sealed : heard;
  const picked = pool[Number.parseInt(delivered.slice(0, 8), 16) % pool.length];
  return picked ? [picked] : found;
}
