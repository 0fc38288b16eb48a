import type { ObjectId } from "@twokey/core";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { importedNewFiles } from "./imported.ts";
import { sealManifest } from "./manifests.ts";
import { functionsIn, splitRustTests } from "./rust-tests.ts";

/** The delivered tree with everything protected as it was at Seal, and the paths in which the two differ. */
export async function sealedTree(
  bar: Bar,
  delivered: ObjectId,
  changes: readonly TreeChange[],
): Promise<{ tree: ObjectId; protectedEdits: string[] }> {
  const restored = await restoreRustTests(bar, changes);
  const imported = await importedNewFiles(bar, changes);
  for (const change of changes) {
    const guard = bar.protection.guardOf(change.path);
    if (guard === undefined || guard === "inline-tests" || imported.has(change.path)) continue;
    const entry = guard === "manifest" ? await sealedManifest(bar, change) : change.before;
    if (entry !== change.after) restored.set(change.path, entry);
  }
  return { tree: await bar.files.store.patch(delivered, restored), protectedEdits: [...restored.keys()].sort() };
}

async function sealedManifest(
  { files, trace }: Bar,
  { path, before, after }: TreeChange,
): Promise<TreeEntry | undefined> {
  const [sealed, delivered] = await Promise.all([files.textOf(before), files.textOf(after)]);
  if (!after || delivered === undefined) return before;
  const text = sealManifest(path, { sealed, delivered }, trace.programs);
  if (text === delivered) return after;
  return text === sealed || text === undefined ? before : { mode: after.mode, id: await files.store.writeText(text) };
}

/** Puts the sealed test blocks back into each changed Rust file, following a file that was moved with its tests. */
async function restoreRustTests(bar: Bar, changes: readonly TreeChange[]): Promise<Map<string, TreeEntry | undefined>> {
  const split = async (entry: TreeEntry | undefined) => splitRustTests((await bar.files.textOf(entry)) ?? "");
  const sources = [];
  for (const change of changes.filter(({ path }) => path.endsWith(".rs"))) {
    const guard = bar.protection.guardOf(change.path);
    if (guard !== "inline-tests" && (guard !== undefined || change.before)) continue;
    sources.push({ ...change, sealed: (await split(change.before)).tests, delivered: await split(change.after) });
  }

  const restored = new Map<string, TreeEntry | undefined>();
  for (const source of sources) {
    const names = functionsIn(source.sealed);
    const holdsThem = ({ delivered }: typeof source) =>
      functionsIn(delivered.tests).some((name) => names.includes(name));
    const home = holdsThem(source) ? source : (sources.find((other) => !other.before && holdsThem(other)) ?? source);
    if (!source.before || !home.after || home.delivered.tests.trim() === source.sealed.trim()) continue;
    const id = await bar.files.store.writeText(`${home.delivered.code}\n${source.sealed}\n`);
    restored.set(home.path, { mode: home.after.mode, id });
  }
  return restored;
}
