import path from "node:path";
import { fileModulesIn, functionsIn, splitRustTests, withRustTests } from "@twokey/ecosystems/internal";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { Bar } from "../bar.ts";

interface Side {
  text: string;
  tests: string;
}

interface Source extends TreeChange {
  sealed: Side;
  delivered: Side;
}

/** The changed Rust files that differ once the sealed tests are back in them, and in the build. */
export async function restoreRustTests(bar: Bar, changes: readonly TreeChange[]): Promise<Map<string, TreeEntry>> {
  const sources = await changedSources(bar, changes);
  const texts = new Map<Source, string>();
  for (const source of sources) {
    const home = homeOfTests(source, sources) ?? source;
    if (!source.before || !home.after || home.delivered.tests.trim() === source.sealed.tests.trim()) continue;
    texts.set(home, withRustTests(home.delivered.text, source.sealed.text));
  }

  const restored = new Map<string, TreeEntry>();
  // Where the tests did not compile at Seal, no roll call would miss those of a module that is cut out of the crate.
  for (const source of sources.filter(({ after }) => after)) {
    for (const [declaration, root] of droppedModules(source, sources)) {
      const isInside = (file: string) => file === `${root}.rs` || file.startsWith(`${root}/`);
      if (!bar.protection.inline.some((file) => isInside(file) && isStranded(bar, file, sources))) continue;
      texts.set(source, `${texts.get(source) ?? source.delivered.text}\n${declaration}\n`);
      for (const { path: file, before, after } of changes)
        if (before && !after && isInside(file)) restored.set(file, before);
    }
  }
  for (const [{ path: file, after }, text] of texts)
    if (after) restored.set(file, { mode: after.mode, id: await bar.files.store.writeText(text) });
  return restored;
}

async function changedSources({ files, protection }: Bar, changes: readonly TreeChange[]): Promise<Source[]> {
  const split = async (entry: TreeEntry | undefined) => {
    const text = (await files.textOf(entry)) ?? "";
    return { text, tests: splitRustTests(text).tests };
  };
  const sources: Source[] = [];
  for (const change of changes.filter((candidate) => candidate.path.endsWith(".rs"))) {
    const guard = protection.guardOf(change.path);
    if (guard !== "inline-tests" && (guard !== undefined || change.before)) continue;
    sources.push({ ...change, sealed: await split(change.before), delivered: await split(change.after) });
  }
  return sources;
}

/** The file itself, or the new one to which it was moved with its tests. */
function homeOfTests(source: Source, sources: readonly Source[]): Source | undefined {
  return [source, ...sources.filter(({ before }) => !before)].find((other) => holdsTestsOf(source, other));
}

function holdsTestsOf({ sealed }: Source, { delivered }: Source): boolean {
  const names = functionsIn(sealed.tests);
  return functionsIn(delivered.tests).some((name) => names.includes(name));
}

/** Whether a file's protected tests have found no other file to live in. */
function isStranded({ protection }: Bar, file: string, sources: readonly Source[]): boolean {
  const source = sources.find((candidate) => candidate.path === file);
  const hasMoved = source && sources.some((other) => other !== source && holdsTestsOf(source, other));
  return protection.guardOf(file) === "inline-tests" && !hasMoved;
}

/** The `mod name;` items that a file has lost and no other has gained, each with the path of its module. */
function droppedModules(source: Source, sources: readonly Source[]): [declaration: string, root: string][] {
  const { dir, name: stem } = path.posix.parse(source.path);
  const folder = /^(?:lib|main|mod)$/.test(stem) ? dir : path.posix.join(dir, stem);
  const isDeclared = (name: string) =>
    sources.some(
      (other) =>
        fileModulesIn(other.delivered.text).has(name) &&
        (other === source || !fileModulesIn(other.sealed.text).has(name)),
    );
  return [...fileModulesIn(source.sealed.text)]
    .filter(([name]) => !isDeclared(name))
    .map(([name, declaration]) => [declaration, path.posix.join(folder, name)]);
}
