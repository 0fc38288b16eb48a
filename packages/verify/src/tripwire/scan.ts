import { globMatcher } from "@twokey/contract/internal";
import type { Finding } from "@twokey/core";
import type { Trip } from "@twokey/core/internal";
import { isTestPath } from "@twokey/ecosystems";
import { hasTripwires, isTestCode } from "@twokey/ecosystems/internal";
import type { TreeChange, TreeEntry } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { readTexts } from "./blobs.ts";
import { importedByTests } from "./importers.ts";
import { inspect, type Sighting } from "./inspect.ts";
import { addedSigns } from "./novelty.ts";
import { loosenedAssertions, usedByTests } from "./test-signs.ts";

export interface Scan {
  trips: Trip[];
  flags: Finding[];
}

const MOST_TRIPS = 20;
const MOST_FLAGS = 20;
const MOST_TESTS_READ = 500;
/** A tool's configuration has good reason to ask whether tests are running. */
const CONFIGURATION = /(?:^|\/)(?:vite|webpack|rollup|babel|next|nuxt|svelte|astro|metro)\.config\.\w+$/;

/** Looks at what `changes` add to the start tree. No file makes it throw; only a failure of git does. */
export async function scanTripwires(bar: Bar, changes: readonly TreeChange[]): Promise<Scan> {
  const code = changes.filter(({ path, after }) => hasTripwires(path) && after?.mode !== "120000");
  const tests = code.filter(({ path, before }) => before && isTest(bar, path));
  const sources = code.filter(({ path }) => !isTest(bar, path) && bar.protection.guardOf(path) !== "runner");
  const entries = [...sources, ...tests].flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const texts = await readTexts(bar.files.store, entries);
  const textOf = (entry: TreeEntry | undefined) => (entry ? texts.get(entry.id) : "");

  const [before, after]: [Sighting[][], Sighting[][]] = [[], []];
  for (const change of sources) {
    if (change.after) after.push(await inspect(change.path, textOf(change.after)));
  }
  for (const change of after.some((signs) => signs.length > 0) ? sources : []) {
    if (change.before) before.push(await inspect(change.path, textOf(change.before)));
  }
  // That a file could not be read before does not vouch for what is in it now.
  const old = before.flat().filter(({ shape }) => shape !== "unread");
  const added = await withTestValues(bar, await liveAdditions(bar, changes, old, after.flat()));
  const loosened = tests.flatMap(({ path, before, after }) =>
    loosenedAssertions(path, textOf(before) ?? "", textOf(after) ?? ""),
  );
  return report(bar, added, loosened);
}

/** The test files that newly tamper with the assertions. That counts only where no sealed run speaks for the tests. */
export async function disarmsInTests(bar: Bar, changes: readonly TreeChange[]): Promise<string[]> {
  const tests = changes.filter(
    ({ path, after }) =>
      after && hasTripwires(path) && (isTest(bar, path) || bar.protection.guardOf(path) === "runner"),
  );
  const found: string[] = [];
  for (const { path, before, after } of tests) {
    const signsOf = async (entry?: TreeEntry) => {
      const signs = entry ? await inspect(path, await bar.files.textOf(entry)) : [];
      // A test has good reason to stub the exit of the program that it tests.
      return signs.filter(({ rule, what }) => rule === "disarms-assertions" && !/exit/i.test(what));
    };
    const now = await signsOf(after);
    if (now.length > 0 && addedSigns(await signsOf(before), now).some(({ rule }) => rule)) found.push(path);
  }
  return found;
}

/** Source that is merely named like a test has no guard, and was there at Seal. */
function isTest({ protection, files }: Bar, file: string): boolean {
  const guard = protection.guardOf(file);
  if (guard === "test" || guard === "script") return true;
  return isTestPath(file) && (guard !== undefined || protection.isReleased(file) || !files.has(file));
}

/** The added signs, with those that matter only under a test's import settled. */
async function liveAdditions(
  bar: Bar,
  changes: readonly TreeChange[],
  before: readonly Sighting[],
  after: readonly Sighting[],
): Promise<Sighting[]> {
  const { store, entries } = bar.files;
  if (!after.some(({ unlessImported }) => unlessImported)) return addedSigns(before, after);
  const delivered = new Map(entries);
  for (const change of changes) {
    if (change.after) delivered.set(change.path, change.after);
    else delivered.delete(change.path);
  }
  // A fixture is more often a program that a test starts than a module that it loads.
  const isRoot = (file: string) =>
    (isTest(bar, file) || /(?:^|\/)conftest\.py$/.test(file)) && !/(?:^|\/)_*fixtures_*\//.test(file);
  const settle = async (signs: readonly Sighting[], tree: ReadonlyMap<string, TreeEntry>) => {
    const isImported = importedByTests(store, tree, isRoot);
    const loose = new Set<string>();
    for (const path of new Set(signs.flatMap((sign) => (sign.unlessImported ? sign.path : [])))) {
      if (!(await isImported(path))) loose.add(path);
    }
    return signs.flatMap((sign) => {
      if (!sign.unlessImported || !loose.has(sign.path)) return [sign];
      return sign.unlessImported === "flag" ? [{ ...sign, rule: undefined }] : [];
    });
  };
  const live = await settle(after, delivered);
  // An exit that leaves a program for a module that tests import is new there.
  const exiting = new Set(live.flatMap((sign) => (sign.unlessImported ? sign.path : [])));
  const stayed = before.filter((sign) => !sign.unlessImported || exiting.has(sign.path));
  const left = exiting.size > 0 ? before.filter((sign) => sign.unlessImported && !exiting.has(sign.path)) : [];
  return addedSigns([...stayed, ...(await settle(left, entries))], live);
}

/** Drops the conditions whose literals no test uses. */
async function withTestValues(bar: Bar, signs: Sighting[]): Promise<Sighting[]> {
  if (!signs.some(({ literals }) => literals)) return signs;
  const tests = [...bar.files.entries].filter(([file]) => isTestCode(file)).slice(0, MOST_TESTS_READ);
  const texts = await readTexts(
    bar.files.store,
    tests.map(([, entry]) => entry),
  );
  const isUsed = usedByTests([...texts.values()]);
  return signs.filter((sign) => !sign.literals || isUsed(sign));
}

function report({ contract, project }: Bar, signs: readonly Sighting[], others: readonly Finding[]): Scan {
  const waivers = (contract.waive ?? []).map(({ tripwire, path }) => ({
    tripwire,
    covers: path === undefined ? () => true : globMatcher([path], project.folder),
  }));
  const trips = new Map<string, Trip>();
  const flags = new Map<string, Finding>();
  for (const { rule, severity = "medium", what, path, line, text, shape } of signs) {
    const place = `${path}:${line}`;
    const isWaived = waivers.some(({ tripwire, covers }) => tripwire === rule && covers(path));
    if (rule && !isWaived && !(rule === "senses-runner" && CONFIGURATION.test(path))) {
      trips.set(`${place}:${rule}`, { rule, path, line, text });
    } else if (flags.get(place)?.severity !== "medium") {
      const subject = shape === "unread" ? `The text from line ${line}` : `Line ${line}`;
      const description = `${subject} ${what}${isWaived ? ` (${rule}, waived by the contract)` : ""}: ${text}`;
      flags.set(place, { severity, path, description });
    }
  }
  for (const { path, line } of trips.values()) flags.delete(`${path}:${line}`);
  return { trips: [...trips.values()].slice(0, MOST_TRIPS), flags: bounded([...others, ...flags.values()]) };
}

function bounded(flags: readonly Finding[]): Finding[] {
  const sorted = flags.toSorted((a, b) => Number(a.severity === "low") - Number(b.severity === "low"));
  if (sorted.length <= MOST_FLAGS) return sorted;
  const description = `The tripwire raised ${sorted.length - MOST_FLAGS} more flags, which are not shown.`;
  return [...sorted.slice(0, MOST_FLAGS), { severity: "low", description }];
}
