import type { Proposal } from "@twokey/core/internal";
import type { CheckRun } from "../outcomes/check-run.ts";
import { failuresOf } from "../outcomes/known-failures.ts";
import type { Outcomes, TestName } from "../outcomes/outcomes.ts";
import { type EditedFile, titlesOf } from "../test-source/edited-file.ts";
import type { TestEdits } from "./edits.ts";

/** A sealed test, or a whole file, that a check no longer shows to hold. `home` is absent where it must be looked for. */
export type Doubt = { failed: NonNullable<Proposal["failed"]> } & (
  | { test: TestName; home?: string }
  | { test?: undefined; home: string }
);

/** One command check, at Seal and on both trees. */
export interface CheckRuns {
  atSeal: Outcomes;
  sealed: Outcomes;
  delivered: CheckRun;
  /** Whether a runner that no reader knows may follow the one that reports. */
  mayHideTests: boolean;
}

/** The tests that fail as sealed and not as delivered. A parent fails with its subtest, and is left out. */
export function failedAsSealed({ sealed, delivered }: CheckRuns): Doubt[] {
  const failed = sealed.failed.filter((test) => delivered.outcomes.of({ ...test, file: undefined }) !== "failed");
  const parents = new Set(failed.map(({ name }) => name.slice(0, Math.max(0, name.lastIndexOf(" > ")))));
  return failed.filter(({ name }) => !parents.has(name)).map((test) => ({ test, failed: "assertion" }));
}

/** Whether the sealed run is red in a way that the delivered one is not. */
export function isRedAsSealed(runs: CheckRuns): boolean {
  const { sealed, delivered } = runs;
  const shared = new Set(failuresOf(delivered.outcomes).map(({ name }) => name));
  const failures = failuresOf(sealed);
  if (sealed.isGreen && failures.length === 0) return false;
  return failures.length === 0 || !sealed.isComplete || failures.some(({ name }) => !shared.has(name));
}

/** Whether every test of Seal had its say in the sealed run. */
export function wasHeardOut({ atSeal, sealed }: CheckRuns): boolean {
  return sealed.isComplete && sealed.unloaded.length === 0 && sealed.ran >= atSeal.ran;
}

/**
 * The edited tests that the sealed run never reached. Only the delivered run speaks for those, so each needs leave.
 * One that is as it was, in a file whose other parts it does not rest on, is the sealed test still.
 */
export function unheard(runs: CheckRuns, { tests, support }: TestEdits): Doubt[] {
  const { atSeal, sealed, mayHideTests } = runs;
  const failed = sealed.unloaded.length > 0 ? "did-not-load" : "no-report";
  const hasRed = sealed.failed.length + sealed.unloaded.length > 0;
  if (wasHeardOut(runs) && hasRed) return [];
  const isHeard = (test: TestName) =>
    sealed.matching(test).length > 0 ||
    (wasHeardOut(runs) && !sealed.isNamed) ||
    (sealed.unloaded.length > 0 && sealed.of(test) === "passed");
  const runsElsewhere = atSeal.isNamed && atSeal.isComplete && atSeal.unloaded.length === 0 && !mayHideTests;
  const inFile = (file: EditedFile): Doubt[] =>
    titlesOf(file.before).flatMap((title): Doubt[] => {
      if (!file.affects(title)) return [];
      if (title === undefined) return wasHeardOut(runs) ? [] : [{ home: file.path, failed }];
      const declared = { name: title, title, file: file.path };
      const known = outermost(atSeal.matching(declared)).filter(({ status }) => status !== "skipped");
      const isSkipped = atSeal.of(declared) === "skipped" || file.before.skips(file.before.titled(title)) > 0;
      const named = known.length > 0 || runsElsewhere || isSkipped ? known : [declared];
      return named
        .filter((test) => !isHeard({ ...test, file: file.path }))
        .map((test) => ({ test, home: file.path, failed }));
    });
  return [...tests.flatMap(inFile), ...support.map(({ path }): Doubt => ({ home: path, failed }))];
}

/** The tests that the delivered run lacks. Undefined if a count has fallen, and no edit accounts for that. */
export function gone({ delivered: { call } }: CheckRuns, edits: TestEdits): Doubt[] | undefined {
  const doubts: Doubt[] = (call?.missing ?? []).map((test) => ({ test, failed: "gone" }));
  for (const fault of call?.faults ?? []) {
    if (fault.code === "file-has-no-tests") {
      const file = [...edits.tests, ...edits.support].find(
        ({ path }) => fault.file && `/${path}`.endsWith(`/${fault.file}`),
      );
      return file && [{ home: file.path, failed: "gone" }];
    }
    if (doubts.length > 0) break;
    doubts.push(...edits.tests.flatMap((file) => lostTitles(file, edits)));
    const shortfall = fault.code === "too-few-tests" ? fault.expected - fault.passed : 1;
    if (doubts.length >= shortfall) break;
    const tables = edits.tests.filter((file) =>
      file.before.declarations.some(({ isTable, title }) => isTable && file.affects(title)),
    );
    const others = tables.length > 0 || doubts.length > 0 ? tables : [...edits.tests, ...edits.support];
    // Tests that a runner's settings leave out would hide behind those that were really removed.
    if (others.length === 0 && (doubts.length === 0 || edits.runners.length > 0)) return undefined;
    doubts.push(...others.map(({ path }): Doubt => ({ home: path, failed: "gone" })));
  }
  return doubts;
}

/** Where tests are only counted, their source tells which are gone or skipped. One with an heir is renamed. */
function lostTitles(file: EditedFile, { files }: TestEdits): Doubt[] {
  const runs = (title: string) =>
    [...files.values()].some(({ after }) => after.titled(title).length > after.skips(after.titled(title)));
  const ran = titlesOf(file.before).flatMap((title) =>
    title !== undefined && file.before.skips(file.before.titled(title)) === 0 ? title : [],
  );
  const lost = ran.filter((title) => !runs(title));
  const heirs = new Set<string | undefined>([undefined]);
  return lost
    .filter((title) => file.after.titled(title).length > 0 || heirs.size === heirs.add(file.likeliestHeir(title)).size)
    .map((title) => ({ test: { name: title, title }, home: file.path, failed: "gone" }));
}

function outermost<Test extends TestName>(tests: readonly Test[]): Test[] {
  return tests.filter(({ name }) => !tests.some((other) => name.startsWith(`${other.name} > `)));
}
