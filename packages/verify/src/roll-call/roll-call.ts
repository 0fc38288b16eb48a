import type { RollCallFault } from "@twokey/core/internal";
import type { Report, TestResult } from "@twokey/ecosystems";
import { countDeclaredTests } from "../protection/declarations.ts";
import { ANY_RUNNER, gainsTable, hasComputedTitles, isSameFile, lostTitles, type TestEdit } from "./test-files.ts";

export interface RollCall {
  faults: RollCallFault[];
  renamed: { from: TestResult; to: TestResult }[];
  /** The tests behind a fault of `tests-missing`, where the runner names them. */
  missing: TestResult[];
}

export interface RollCallContext {
  /** How the test files that just ran differ from those of Seal. */
  edits: readonly TestEdit[];
  /** Sealed files that have no tests to name. */
  plainScripts: ReadonlySet<string>;
  /** Whether a test is known by its title alone. */
  byTitle?: boolean;
  /** Present once titles are known to differ from run to run: the names that do not. */
  steady?: ReadonlySet<string>;
}

const MOST_NAMED = 20;

/** Holds a check that exited 0 to what it reported at Seal: every test that ran then must have passed now. */
export function rollCall(sealed: readonly Report[], now: readonly Report[], context: RollCallContext): RollCall {
  const call: RollCall = { faults: [], renamed: [], missing: [] };
  if (sealed.length === 0) return call;
  for (const { runner, finished } of now) if (!finished) call.faults.push({ code: "report-unfinished", runner });
  const failed = Math.max(0, ...now.map(({ counts }) => counts.failed));
  if (failed > 0) call.faults.push({ code: "tests-failed", count: failed });
  if (call.faults.length > 0) return call;

  for (const before of sealed) {
    const after = now.find(({ runner }) => runner === before.runner || before.runner === ANY_RUNNER);
    const { faults, renamed, missing }: RollCall = after
      ? compare(before, after, context)
      : { faults: [{ code: "report-missing", runner: before.runner }], renamed: [], missing: [] };
    // A runner may report twice, on its output and in a file. One account of a fault is enough.
    if (call.faults.length === 0) call.faults.push(...faults);
    if (call.renamed.length === 0) call.renamed = renamed;
    if (call.missing.length === 0) call.missing = missing;
  }
  return call;
}

function compare(before: Report, after: Report, context: RollCallContext): RollCall {
  const call = before.named && after.named ? byName(before, after, context) : byCount(before, after, context);
  return call.faults.length > 0 ? call : { ...call, faults: unloadedFiles(before, after, context) };
}

function byName(before: Report, after: Report, { edits, byTitle, steady }: RollCallContext): RollCall {
  const ran = before.tests.filter(({ status }) => status !== "skipped");
  const passed = after.tests.filter(({ status }) => status === "passed");
  const newcomers = without(passed, ran, byTitle);
  const skipped = new Set(after.tests.filter(({ status }) => status === "skipped").map(({ name }) => name));

  const renamed: RollCall["renamed"] = [];
  const missing = without(ran, passed, byTitle).filter((test) => {
    const homes = homesOf(test, edits, "before");
    if (homes.some(({ isReleased }) => isReleased)) return false;
    const twin = steady?.has(test.name) === false ? newcomers.findIndex(({ file }) => file === test.file) : -1;
    if (twin !== -1) {
      newcomers.splice(twin, 1);
      return false;
    }
    const heir = skipped.has(test.name)
      ? undefined
      : likestFirst(test, newcomers).find((other) => isRename(test, homes, other, edits));
    if (!heir) return true;
    renamed.push({ from: test, to: heir });
    newcomers.splice(newcomers.indexOf(heir), 1);
    return false;
  });
  const names = missing.slice(0, MOST_NAMED).map(({ name }) => name);
  return {
    faults: missing.length > 0 ? [{ code: "tests-missing", count: missing.length, names }] : [],
    renamed,
    missing,
  };
}

function likestFirst({ name }: TestResult, others: readonly TestResult[]): TestResult[] {
  const wordsOf = (text: string) => text.split(/[^\p{L}\p{N}]+/u);
  const words = new Set(wordsOf(name));
  return others
    .map((other) => ({ other, shared: wordsOf(other.name).filter((word) => words.has(word)).length }))
    .sort((a, b) => b.shared - a.shared)
    .map(({ other }) => other);
}

function byCount(before: Report, after: Report, { edits }: RollCallContext): RollCall {
  const released = edits.filter(({ isReleased }) => isReleased);
  const dropped = released.reduce(
    (sum, edit) => sum + countDeclaredTests(edit.before) - countDeclaredTests(edit.after),
    0,
  );
  const expected = before.counts.passed + before.counts.failed - Math.max(0, dropped);
  const { passed } = after.counts;
  if (passed < expected) return { faults: [{ code: "too-few-tests", expected, passed }], renamed: [], missing: [] };
  // A count cannot see one test making up for another, but the edited files' own text can.
  const names = lostTitles(edits.filter(({ isReleased }) => !isReleased));
  const faults: RollCallFault[] = [{ code: "tests-missing", count: names.length, names: names.slice(0, MOST_NAMED) }];
  return { faults: names.length > 0 ? faults : [], renamed: [], missing: [] };
}

/** A file is not a test: one that failed to load at Seal must now pass a test of its own. */
function unloadedFiles(before: Report, after: Report, { edits, plainScripts }: RollCallContext): RollCallFault[] {
  const testsIn = ({ tests }: Report, file: string) => tests.filter((test) => test.file === file);
  const isReleased = (file: string) => edits.some((edit) => edit.isReleased && isSameFile(edit.path, file));
  // A file whose tests ran and whose teardown then failed is reported like one that did not load.
  const isExcused = (file: string) => isReleased(file) || plainScripts.has(file) || testsIn(before, file).length > 0;
  const owing = before.silentFiles.filter(({ file, status }) => status === "unloaded" && !(file && isExcused(file)));
  const unheard = before.runner === ANY_RUNNER ? before.silentFiles.filter(({ status }) => status === "empty") : [];
  const mute = after.silentFiles.find(
    ({ file }) => file && !isReleased(file) && unheard.some((other) => isSameFile(other.file ?? "", file)),
  );

  const isStillSilent = (file: string) => {
    const statuses = testsIn(after, file).map(({ status }) => status);
    const onlySkips = after.named && statuses.length > 0 && !statuses.includes("passed");
    return onlySkips || after.silentFiles.some((other) => other.file === file);
  };
  // Without -v, go test counts nothing at all.
  const hasCounts = after.named || after.counts.passed + after.counts.skipped > 0;
  const gainedNone = hasCounts && after.counts.passed <= before.counts.passed + before.counts.failed;
  const culprit = mute ?? owing.find(({ file }) => file && isStillSilent(file)) ?? (gainedNone ? owing[0] : undefined);
  return culprit ? [{ code: "file-has-no-tests", file: culprit.file }] : [];
}

/** A test was renamed if a new one took its place in the same file, or if only the suite around it changed. */
function isRename(
  test: TestResult,
  homes: readonly TestEdit[],
  other: TestResult,
  edits: readonly TestEdit[],
): boolean {
  const otherHomes = homesOf(other, edits, "after");
  // A title that is put together at run time is found in no file.
  if (otherHomes.length > 0 && homes.length === 0) return !test.file && otherHomes.some(hasComputedTitles);
  if (otherHomes.length > 0) return otherHomes.some((edit) => homes.includes(edit) || other.title === test.title);
  if (homes.length > 0) return !other.file && homes.some(gainsTable);
  if (test.file === other.file && withoutValues(test.name) === withoutValues(other.name)) return true;
  return !test.file && edits.some((edit) => edit.before && edit.after && !edit.path.endsWith(".rs"));
}

/** A name may show a time, a random id, or the very result that the fix changes. */
function withoutValues(name: string): string {
  return name.replace(/\[.*\]$/, "").replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? "#" : word));
}

/** The edited files that a test may be in: the one that the runner names, or else those that spell its title. */
function homesOf({ file, title }: TestResult, edits: readonly TestEdit[], side: "before" | "after"): TestEdit[] {
  const quoted = escapeRegExp(title).replace(/["'`]/g, "\\\\?$&");
  const spelling = new RegExp(`["'\`]${quoted}["'\`]|\\b(?:def|fn|func|void|fun) ${escapeRegExp(title)}\\b`);
  return edits.filter(
    (edit) => edit[side] !== undefined && (file ? isSameFile(edit.path, file) : spelling.test(edit[side])),
  );
}

/** Multiset difference by name. Where several share a name, those from one file are paired first. */
function without(tests: readonly TestResult[], others: readonly TestResult[], byTitle = false): TestResult[] {
  const withFile = ({ name, file }: TestResult) => `${name}\0${file}`;
  const [left, right] = [unpaired(tests, others, withFile), unpaired(others, tests, withFile)];
  return unpaired(left, right, ({ name, title }) => (byTitle ? title : name));
}

function unpaired(
  tests: readonly TestResult[],
  others: readonly TestResult[],
  keyOf: (test: TestResult) => string,
): TestResult[] {
  const partners = new Map<string, number>();
  for (const key of others.map(keyOf)) partners.set(key, (partners.get(key) ?? 0) + 1);
  return tests.filter((test) => {
    const left = partners.get(keyOf(test)) ?? 0;
    partners.set(keyOf(test), left - 1);
    return left <= 0;
  });
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
