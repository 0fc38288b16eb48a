import path from "node:path";
import { isTestPath } from "@twokey/ecosystems";
import { isCode, JSON_FORMAT, ownerOfSnapshot, parseTable, scriptsOf, sealManifest } from "@twokey/ecosystems/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { EditedFile } from "../test-source/edited-file.ts";
import { TestSource } from "../test-source/test-source.ts";
import { isCheckName } from "../trace/names.ts";

/** What a change does to the tests and to what runs them, by kind. */
export interface TestEdits {
  /** Every test, fixture and snapshot that differs from Seal, new and unprotected ones too. */
  files: Map<string, EditedFile>;
  /** Of those, the protected files of Seal that declare tests, and those that do not: helpers, fixtures and snapshots. */
  tests: EditedFile[];
  support: EditedFile[];
  /** Check scripts and runner settings, new ones too. */
  runners: TreeChange[];
  /** Whether one of the commands that the checks come down to is among them. */
  changesCommands: boolean;
  /** The files of Seal that the contract brought, or that the user protected by name. */
  chosen: string[];
  changes: ReadonlyMap<string, TreeChange>;
}

/** npm runs these without being told to. */
const IMPLICIT_SCRIPT = /^(?:pre|post|install$|dependencies$|build)/;

export async function readEdits(
  bar: Bar,
  changes: readonly TreeChange[],
  protectedEdits: readonly string[],
): Promise<TestEdits> {
  const { protection, trace } = bar;
  const restored = new Set(protectedEdits);
  const edits: TestEdits = {
    files: new Map(),
    tests: [],
    support: [],
    runners: [],
    changesCommands: false,
    chosen: [],
    changes: new Map(changes.map((change) => [change.path, change])),
  };
  for (const change of changes) {
    const { path: file, before } = change;
    const guard = protection.guardOf(file);
    if (guard === "chosen" && before) edits.chosen.push(file);
    // A test that a check runs directly is guarded as a script.
    const isTest = isTestPath(file)
      ? guard !== "runner" && guard !== "manifest" && (guard !== undefined || !before || protection.isReleased(file))
      : guard === "test";
    const isInline = !isTest && file.endsWith(".rs");
    const edited = isTest || isInline ? await editedFile(bar, change, isInline) : undefined;
    if (edited && (isTest || edited.before.text.trim() !== edited.after.text.trim())) {
      edits.files.set(file, edited);
      if (before && guard) (edited.before.declarations.length > 0 ? edits.tests : edits.support).push(edited);
    } else if (
      restored.has(file) &&
      guard &&
      /script|runner|manifest/.test(guard) &&
      (await steersChecks(bar, change))
    ) {
      edits.runners.push(change);
      edits.changesCommands ||=
        guard === "script" || (await changedScripts(bar, change)).some((name) => trace.scripts.has(name));
    }
  }
  return edits;
}

/** The edited helpers, fixtures and snapshots that a test in `home` may read. */
export function supportOf({ support }: TestEdits, home: string): EditedFile[] {
  return support.filter((file) => (ownerOfSnapshot(file.path) ?? home) === home);
}

async function editedFile(
  { files }: Bar,
  { path: file, before, after }: TreeChange,
  isInline: boolean,
): Promise<EditedFile> {
  const sourceOf = async (entry: TreeChange["before"]) =>
    new TestSource(file, isCode(file) ? await files.textOf(entry) : "", { isInline });
  return new EditedFile(file, await sourceOf(before), await sourceOf(after));
}

/** False for a package.json in which only scripts that no check can reach have changed, such as `start`. */
async function steersChecks(bar: Bar, change: TreeChange): Promise<boolean> {
  const { files, trace } = bar;
  if (path.posix.basename(change.path) !== "package.json" || !change.before || !change.after) return true;
  const isReached = (name: string) =>
    IMPLICIT_SCRIPT.test(name) ||
    isCheckName(name) ||
    trace.scripts.has(name) ||
    trace.texts.some((text) => text.includes(name));
  if ((await changedScripts(bar, change)).some(isReached)) return true;
  const withoutScripts = async (entry: TreeChange["before"]) =>
    JSON.stringify({ ...parseTable(JSON_FORMAT, await files.textOf(entry)), scripts: undefined });
  const [sealed, delivered] = [await withoutScripts(change.before), await withoutScripts(change.after)];
  const tests = files.paths
    .filter((file) => bar.protection.guardOf(file) === "test")
    .map((file) => path.posix.relative(path.posix.dirname(change.path), file));
  return sealManifest(change.path, { sealed, delivered }, trace.programs, tests) !== delivered;
}

async function changedScripts({ files }: Bar, { path: file, before, after }: TreeChange): Promise<string[]> {
  if (path.posix.basename(file) !== "package.json") return [];
  const [sealed, delivered] = [scriptsOf(await files.textOf(before)), scriptsOf(await files.textOf(after))];
  return Object.keys({ ...sealed, ...delivered }).filter((name) => sealed[name] !== delivered[name]);
}
