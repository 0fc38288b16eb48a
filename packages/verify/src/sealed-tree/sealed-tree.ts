import type { ObjectId } from "@twokey/core";
import { folderOf, sealManifest, TSCONFIG, withLanguageOptions, withNewSources } from "@twokey/ecosystems/internal";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { misnamedNewSource } from "./misnamed.ts";
import { restoreRustTests } from "./rust-sources.ts";

/** The delivered tree with everything protected as it was at Seal, and the paths in which the two differ. */
export async function sealedTree(
  bar: Bar,
  delivered: ObjectId,
  changes: readonly TreeChange[],
): Promise<{ tree: ObjectId; protectedEdits: string[]; addedTests?: string[] }> {
  const restored = new Map<string, TreeEntry | undefined>(await restoreRustTests(bar, changes));
  const misnamed = await misnamedNewSource(bar, changes);
  const newFiles = changes
    .filter(({ path, before }) => !before && !bar.protection.guardOf(path))
    .map(({ path }) => path);
  for (const change of changes) {
    const guard = bar.protection.guardOf(change.path);
    if (guard === undefined || guard === "inline-tests" || misnamed.has(change.path)) continue;
    let entry = change.before;
    if (guard === "manifest") entry = await sealedManifest(bar, change, changes);
    if (guard === "runner" && TSCONFIG.test(change.path)) entry = await merged(bar, change, withLanguageOptions);
    if (guard === "script" && bar.trace.makefiles.has(change.path))
      entry = await merged(
        bar,
        change,
        (texts) => texts.sealed && withNewSources(texts.sealed, texts.delivered, newFiles),
      );
    if (entry !== change.after) restored.set(change.path, entry);
  }
  const added = changes
    .filter(({ path, before }) => !before && restored.has(path) && bar.protection.guardOf(path) === "test")
    .map(({ path }) => path);
  return {
    tree: await bar.files.store.patch(delivered, restored),
    protectedEdits: [...restored.keys()].sort(),
    addedTests: added.length > 0 ? added : undefined,
  };
}

async function sealedManifest(
  bar: Bar,
  change: TreeChange,
  changes: readonly TreeChange[],
): Promise<TreeEntry | undefined> {
  const { files, protection, trace } = bar;
  const home = folderOf(change.path) && `${folderOf(change.path)}/`;
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const inline = new Set(protection.inline.filter((file) => !deleted.has(file)));
  const holdsTests = (file: string) => protection.guardOf(file) === (inline.has(file) ? "inline-tests" : "test");
  const tests = files.paths.filter((file) => file.startsWith(home) && holdsTests(file));
  // A package with no test and no check of its own may be removed.
  const isIdle = tests.length === 0 && ![...trace.places].some((place) => `${place}/`.startsWith(home));
  if (!change.after && isIdle) return undefined;
  const below = tests.map((file) => file.slice(home.length));
  return merged(bar, change, (texts) => sealManifest(change.path, texts, trace.programs, below));
}

/** The entry for a file that is protected only in part. */
async function merged(
  { files }: Bar,
  { before, after }: TreeChange,
  merge: (texts: { sealed: string | undefined; delivered: string }) => string | undefined,
): Promise<TreeEntry | undefined> {
  const [sealed, delivered] = await Promise.all([files.textOf(before), files.textOf(after)]);
  if (!after || delivered === undefined) return before;
  const text = merge({ sealed, delivered });
  if (text === delivered) return after;
  return text === sealed || text === undefined ? before : { mode: after.mode, id: await files.store.writeText(text) };
}
