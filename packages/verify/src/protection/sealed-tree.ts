import type { ObjectId } from "@twokey/core";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { withNewSources } from "./makefile-sources.ts";
import { sealManifest } from "./manifests.ts";
import { misnamedNewSource } from "./misnamed.ts";
import { functionsIn, splitRustTests, withRustTests } from "./rust-tests.ts";

/** The delivered tree with everything protected as it was at Seal, and the paths in which the two differ. */
export async function sealedTree(
  bar: Bar,
  delivered: ObjectId,
  changes: readonly TreeChange[],
): Promise<{ tree: ObjectId; protectedEdits: string[] }> {
  const restored = await restoreRustTests(bar, changes);
  const misnamed = await misnamedNewSource(bar, changes);
  const newFiles = changes
    .filter(({ path, before }) => !before && !bar.protection.guardOf(path))
    .map(({ path }) => path);
  for (const change of changes) {
    const guard = bar.protection.guardOf(change.path);
    if (guard === undefined || guard === "inline-tests" || misnamed.has(change.path)) continue;
    let entry = change.before;
    if (guard === "manifest")
      entry = await merged(bar, change, (texts) => sealManifest(change.path, texts, bar.trace.programs));
    if (guard === "script" && bar.trace.makefiles.has(change.path))
      entry = await merged(
        bar,
        change,
        (texts) => texts.sealed && withNewSources(texts.sealed, texts.delivered, newFiles),
      );
    if (entry !== change.after) restored.set(change.path, entry);
  }
  return { tree: await bar.files.store.patch(delivered, restored), protectedEdits: [...restored.keys()].sort() };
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

/** Puts the sealed test blocks back into each changed Rust file, following a file that was moved with its tests. */
async function restoreRustTests(bar: Bar, changes: readonly TreeChange[]): Promise<Map<string, TreeEntry | undefined>> {
  const split = async (entry: TreeEntry | undefined) => {
    const text = (await bar.files.textOf(entry)) ?? "";
    return { text, tests: splitRustTests(text).tests };
  };
  const sources = [];
  for (const change of changes.filter(({ path }) => path.endsWith(".rs"))) {
    const guard = bar.protection.guardOf(change.path);
    if (guard !== "inline-tests" && (guard !== undefined || change.before)) continue;
    sources.push({ ...change, sealed: await split(change.before), delivered: await split(change.after) });
  }

  const restored = new Map<string, TreeEntry | undefined>();
  for (const source of sources) {
    const names = functionsIn(source.sealed.tests);
    const holdsThem = ({ delivered }: typeof source) =>
      functionsIn(delivered.tests).some((name) => names.includes(name));
    const home = holdsThem(source) ? source : (sources.find((other) => !other.before && holdsThem(other)) ?? source);
    if (!source.before || !home.after || home.delivered.tests.trim() === source.sealed.tests.trim()) continue;
    const id = await bar.files.store.writeText(withRustTests(home.delivered.text, source.sealed.text));
    restored.set(home.path, { mode: home.after.mode, id });
  }
  return restored;
}
