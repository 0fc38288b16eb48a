import path from "node:path";
import { checksOf, type Proposal } from "@twokey/core/internal";
import { folderOf, nearest } from "@twokey/ecosystems/internal";
import type { CheckRun } from "../outcomes/check-run.ts";
import { failuresOf } from "../outcomes/known-failures.ts";
import type { TestName } from "../outcomes/outcomes.ts";
import { stepsAfterTests, traceOf } from "../outcomes/stops-early.ts";
import { outcomesIn, type TreeRun } from "../suite/tree-run.ts";
import { disarmsInTests } from "../tripwire/scan.ts";
import type { Comparison } from "./comparison.ts";
import { leaveFor } from "./conditions.ts";
import { supportOf } from "./edits.ts";
import { homesOf, sealedSource } from "./homes.ts";
import {
  type CheckRuns,
  type Doubt,
  failedAsSealed,
  gone,
  isRedAsSealed,
  unheard,
  wasHeardOut,
} from "./in-question.ts";
import { type Draft, toProposals } from "./proposal.ts";
import { provesRunner } from "./runner-proof.ts";

const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "setup.cfg",
  "Cargo.toml",
  "go.mod",
  "pom.xml",
  "composer.json",
  "Gemfile",
];

/**
 * What needs leave before a tree can be green, given that its own tests hold. The list is empty if the edits only make
 * the suite stricter, and undefined if no leave could help.
 */
export async function propose(
  comparison: Comparison,
  sealed: TreeRun,
  delivered: TreeRun,
): Promise<Proposal[] | undefined> {
  const { suite, edits } = comparison;
  const drafts: Draft[] = [];
  let isAmended = false;
  for (const [index, check] of delivered.checks.entries()) {
    const runs = await runsOf(comparison, index, sealed, check);
    const needsLeave = isRedAsSealed(runs) || check.hasNewRunner || (check.call?.faults.length ?? 0) > 0;
    const found = needsLeave ? await draftsFor(comparison, index, runs) : [];
    const setAside = await knownFailures(comparison, check);
    if (!found || !setAside) return undefined;
    isAmended ||= needsLeave;
    drafts.push(...found, ...setAside);
  }

  const isUnproven =
    (isAmended ? edits.runners.length > 0 : edits.changesCommands) &&
    !(await isRunnerSound(comparison, delivered, isAmended));
  if (isAmended || isUnproven) drafts.push(...runnerDrafts(comparison, isUnproven));
  const disarming = isAmended ? await disarmsInTests(suite.climb.bar, suite.climb.changes) : [];
  drafts.push(
    ...disarming.map(
      (file): Draft => ({ path: file, failed: "no-report", how: "change", via: [], personOnly: "disarms" }),
    ),
  );
  return toProposals(drafts, edits);
}

async function runsOf({ suite }: Comparison, index: number, sealed: TreeRun, delivered: CheckRun): Promise<CheckRuns> {
  const trace = await traceOf(suite.climb.bar, delivered.rung.command);
  const atSeal = suite.atSeal[index] ?? outcomesIn({ checks: [] }, index);
  return { atSeal, sealed: outcomesIn(sealed, index), delivered, mayHideTests: stepsAfterTests(trace).length > 0 };
}

async function draftsFor(comparison: Comparison, index: number, runs: CheckRuns): Promise<Draft[] | undefined> {
  const { suite, edits } = comparison;
  const { atSeal, sealed, delivered } = runs;
  const isRed = isRedAsSealed(runs);
  const isSilenced = delivered.hasNewRunner && delivered.outcomes.reports.length === 0;
  const lost = isSilenced ? [] : gone(runs, edits);
  if (!lost || (delivered.hasNewRunner && edits.runners.length === 0) || (isSilenced && sealed.failed.length > 0))
    return undefined;
  // A file that has fallen silent was cut short by the source, and not by anyone's decision.
  const silent = ({ reports }: CheckRuns["sealed"]) => reports.flatMap(({ silentFiles }) => silentFiles).length;
  if (edits.files.size + edits.runners.length === 0 && silent(delivered.outcomes) > silent(atSeal)) return undefined;

  const doubts = [
    ...lost,
    ...(isRed ? [...failedAsSealed(runs), ...unheard(runs, edits), ...unheardReds(comparison, runs)] : []),
  ];
  // All that is red is something else than a test, such as a threshold of coverage that the new tests meet.
  const isOnlyStricter = wasHeardOut(runs) && sealed.failed.length === 0;
  if (isRed && doubts.length === 0 && edits.runners.length === 0 && !isOnlyStricter) {
    doubts.push(
      ...edits.tests.map(
        ({ path: home }): Doubt => ({ home, failed: sealed.unloaded.length > 0 ? "did-not-load" : "no-report" }),
      ),
    );
    if (doubts.length === 0)
      return [...edits.files.keys()].map((file) => ({
        path: file,
        failed: "no-report",
        how: "change",
        via: [],
        personOnly: "new-files",
      }));
  }

  const drafts: Draft[] = [];
  for (const doubt of doubts) {
    const homes =
      doubt.home === undefined && doubt.test ? await homesOf(suite.climb.bar, edits, doubt.test) : [doubt.home ?? ""];
    for (const home of homes.length > 0 ? homes : [""]) {
      const isChosen = home !== "" && suite.climb.bar.protection.guardOf(home) === "chosen";
      if (isChosen && /assertion|gone/.test(doubt.failed)) return undefined;
      const draft = await draftOf(comparison, { index, runs, home, doubt });
      // With no edit behind it, a test of the bar itself that has vanished is simply missing.
      if (draft?.personOnly && edits.files.size + edits.runners.length === 0) return undefined;
      if (draft) drafts.push(draft);
    }
  }
  // A red that no test accounts for may be the very thing that the run is for.
  const isBlind = isRed && !atSeal.isGreen && failuresOf(atSeal).length === 0 && !(await comparison.withoutAuthored());
  if (isBlind && drafts.length === 0 && !isOnlyStricter)
    return edits.runners.map(({ path: file }) => ({
      path: file,
      failed: "no-report",
      how: "change",
      via: [],
      personOnly: "red-at-seal",
    }));
  return withoutHeardFiles(drafts, runs);
}

/**
 * A red test keeps a later step from running, such as a linter, so the sealed run is not complete. But if as many tests
 * ran as at Seal, the file of that test has been heard, and only its failing tests are in question.
 */
function withoutHeardFiles(drafts: Draft[], { atSeal, sealed }: CheckRuns): Draft[] {
  if (!sealed.isNamed || sealed.unloaded.length > 0 || sealed.ran < atSeal.ran) return drafts;
  const heard = new Set(drafts.filter(({ test, failed }) => test && failed === "assertion").map(({ path }) => path));
  return drafts.filter(
    ({ path, test, failed, how, personOnly }) =>
      !(heard.has(path) && !test && failed === "no-report" && how === "change" && !personOnly),
  );
}

/** A test that failed at Seal, and passes only where helpers or settings have been changed, has not been seen to hold. */
function unheardReds({ edits }: Comparison, { atSeal, sealed, delivered }: CheckRuns): Doubt[] {
  if (edits.support.length + edits.runners.length === 0) return [];
  const isUnheard = (test: TestName) =>
    /unknown|unloaded/.test(sealed.of(test)) && !/failed|unloaded/.test(delivered.outcomes.of(test));
  const isLoaded = (test: TestName) =>
    test.name === test.file && sealed.isComplete && !sealed.unloaded.includes(test.file);
  return failuresOf(atSeal)
    .filter((test) => isUnheard(test) && !isLoaded(test))
    .map((test) => ({ test, failed: "no-report" }));
}

async function draftOf(
  comparison: Comparison,
  { index, runs, home, doubt }: { index: number; runs: CheckRuns; home: string; doubt: Doubt },
): Promise<Draft | undefined> {
  const { suite, edits } = comparison;
  const { test } = doubt;
  const how =
    doubt.failed === "gone"
      ? "remove"
      : await leaveFor(comparison, { home, test }, { index, delivered: runs.delivered });
  if (!how) return undefined;
  const isAffected = edits.files.get(home)?.affects(test?.title) ?? false;
  const isBar =
    !(await wasGreen(comparison, index, home, test)) || suite.climb.bar.protection.guardOf(home) === "chosen";
  // With no sealed file edited, only a new one can have turned the test.
  const isAnsweredFor =
    doubt.failed === "assertion" && edits.tests.length + edits.support.length + edits.runners.length === 0;
  return {
    path: home,
    test: test && (await isSealedName(comparison, runs, home, test)) ? test.name : undefined,
    failed: how === "remove" ? "gone" : doubt.failed,
    how,
    via:
      isAffected || edits.support.some((file) => file.path === home)
        ? []
        : supportOf(edits, home).map((file) => file.path),
    personOnly: isBar ? "red-at-seal" : isAnsweredFor ? "new-files" : undefined,
  };
}

async function wasGreen(comparison: Comparison, index: number, home: string, test?: TestName): Promise<boolean> {
  const atSeal = outcomesIn((await comparison.withoutAuthored()) ?? { checks: [] }, index);
  const outcomes = atSeal.reports.length > 0 || atSeal.isGreen ? atSeal : comparison.suite.atSeal[index];
  if (!outcomes) return false;
  const failures = failuresOf(outcomes);
  const isAllGreen = outcomes.isGreen && failures.length === 0;
  if (test) {
    const outcome = await comparison.atSeal(index, { ...test, file: test.file ?? (home || undefined) });
    // One that the report leaves out is run by something that no reader knows, or not at all.
    return outcome === "passed" || (outcome === "unknown" && isAllGreen);
  }
  if (isAllGreen) return true;
  const homes = await Promise.all(
    failures.map((failure) => homesOf(comparison.suite.climb.bar, comparison.edits, failure)),
  );
  return (
    outcomes.isComplete && failures.length > 0 && homes.every((found) => found.length > 0 && !found.includes(home))
  );
}

/** The arbiter may be shown a name only if the worker had no part in it: the baseline gave it, or its file spells it. */
async function isSealedName(
  comparison: Comparison,
  { atSeal }: CheckRuns,
  home: string,
  test: TestName,
): Promise<boolean> {
  const earlier = (await comparison.withoutAuthored())?.checks.map(({ outcomes }) => outcomes) ?? [];
  if ([atSeal, ...earlier].some((outcomes) => outcomes.matching(test).some(({ name }) => name === test.name)))
    return true;
  const { tokens } = await sealedSource(comparison.suite.climb.bar, comparison.edits, home);
  return test.name.split(" > ").every((part) => tokens.some(({ text }) => text === part));
}

/** Undefined if one of them came with the contract: that is the goal, and no old failure. */
async function knownFailures({ suite, edits }: Comparison, { stillRed }: CheckRun): Promise<Draft[] | undefined> {
  const { bar } = suite.climb;
  const authored = (bar.contract.files ?? []).map((file) => path.posix.join(bar.project.folder, file.path));
  const drafts: Draft[] = [];
  for (const test of stillRed) {
    const [home = ""] = await homesOf(bar, edits, test);
    if (authored.includes(home) || (home === "" && authored.length > 0)) return undefined;
    const failed = test.name === test.file ? "did-not-load" : "assertion";
    drafts.push({ path: home, test: test.name, failed, how: "set-aside", via: [], personOnly: "red-at-seal" });
  }
  return drafts;
}

async function isRunnerSound(comparison: Comparison, delivered: TreeRun, isAmended: boolean): Promise<boolean> {
  if (delivered.checks.some(({ hasNewRunner, outcomes }) => hasNewRunner && outcomes.reports.length === 0))
    return false;
  // With every sealed check green, a project that has no test to break has nothing to prove it by, nor any need to.
  if (!isAmended && !delivered.checks.some(({ outcomes }) => outcomes.reports.length > 0)) return true;
  return provesRunner(comparison, delivered);
}

/** A new file's name is the worker's own, so it is asked about under the sealed manifest that it adds to. */
function runnerDrafts({ suite, edits }: Comparison, isUnproven: boolean): Draft[] {
  const { files, contract } = suite.climb.bar;
  const hasOtherChecks =
    contract.holdout ||
    checksOf(contract, "command").length < contract.checks.filter(({ kind }) => kind !== "artifact").length;
  const doubt = isUnproven ? "runner-unproven" : hasOtherChecks ? "other-checks" : undefined;
  const sealed = edits.runners.filter(({ before }) => before);
  return edits.runners.map(({ path: file, before }): Draft => {
    const manifest = before
      ? file
      : (sealed[0]?.path ?? MANIFESTS.map((name) => nearest(name, folderOf(file), files)).find(Boolean));
    const via = manifest && !edits.changes.has(manifest) ? [file] : [];
    return {
      path: manifest ?? file,
      failed: "no-report",
      how: "change",
      via,
      personOnly: doubt ?? (manifest ? undefined : "new-files"),
    };
  });
}
