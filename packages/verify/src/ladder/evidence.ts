import type { Evidence, Proposal } from "@twokey/core/internal";
import type { Comparison } from "../amendments/comparison.ts";
import type { CheckRun } from "../outcomes/check-run.ts";
import { failuresOf } from "../outcomes/known-failures.ts";
import { isOneFile, type Outcomes, type TestName } from "../outcomes/outcomes.ts";
import { outcomesIn, type TreeRun } from "../suite/tree-run.ts";
import { titlesOf } from "../test-source/edited-file.ts";

const MOST_NAMED = 50;

/** What went from red to green: among the sealed checks, and among the worker's own tests on the start tree's source. */
export async function gatherEvidence(
  comparison: Comparison,
  { sealed, delivered }: { sealed: TreeRun; delivered: TreeRun },
  proposals: readonly Proposal[],
): Promise<Evidence> {
  const { suite, edits } = comparison;
  const old = edits.files.size > 0 && delivered.checks.length > 0 ? await comparison.onOldSource() : undefined;
  const rewrittenBar = proposals.filter(({ personOnly, how }) => personOnly === "red-at-seal" && how !== "set-aside");
  const [tests, checks] = [new Set<string>(), new Set<string>()];

  for (const [index, check] of delivered.checks.entries()) {
    const atSeal = suite.atSeal[index] ?? outcomesIn({ checks: [] }, index);
    if (old) noteFlakes(comparison, { atSeal, sealed: outcomesIn(sealed, index), old: outcomesIn(old, index) });
    const mended = mendedIn(
      atSeal,
      outcomesIn(sealed, index).reports.length > 0 && outcomesIn(sealed, index).isComplete
        ? outcomesIn(sealed, index)
        : check.outcomes,
    );
    const own = old ? ownTests(comparison, { atSeal, old: outcomesIn(old, index), delivered: check }, proposals) : [];
    const isRewritten = ({ name }: TestName) => rewrittenBar.some(({ test }) => test === undefined || test === name);
    for (const { name } of [...mended.filter((test) => !isRewritten(test)), ...own]) tests.add(name);
    const isBare = !atSeal.isGreen && atSeal.failed.length === 0 && mended.length === 0;
    if (isBare && check.outcomes.isGreen && rewrittenBar.length === 0) checks.add(check.rung.command);
  }
  for (const { kind, command, status } of suite.climb.baseline.rungs)
    if (kind !== "command" && kind !== "setup" && status === "fail") checks.add(command);

  // A pass by chance shows nothing, unless it was one of many in a row.
  const isChance = (name: string) => suite.repeats === 1 && suite.flaky.includes(name);
  const [steadyTests = [], steadyChecks = []] = [tests, checks].map((names) =>
    [...names].filter((name) => !isChance(name)).slice(0, MOST_NAMED),
  );
  return {
    level: steadyTests.length + steadyChecks.length > 0 ? "shown" : "reviewed",
    tests: steadyTests,
    checks: steadyChecks,
  };
}

/** The tests that failed at Seal, or were in a file that did not load, and pass now. */
export function mendedIn(atSeal: Outcomes, now: Outcomes): TestName[] {
  const fixed = atSeal.failed.filter((test) => now.of(test) === "passed");
  const loaded = atSeal.unloaded.filter((file) => !now.unloaded.includes(file));
  // Where everything was silenced, the tests that were fine all along cannot be told from the others.
  if (loaded.length === 0 || atSeal.ran === 0) return fixed;
  const isMended = ({ file }: TestName) => !file || loaded.some((other) => other && isOneFile(other, file));
  return [
    ...fixed,
    ...now.tests.filter((test) => test.status === "passed" && atSeal.matching(test).length === 0 && isMended(test)),
  ];
}

/**
 * The old source is that of Seal, so a test that failed then and passes on it, untouched, does so by chance. It must
 * have passed as sealed too, or a new file may be answering for it.
 */
function noteFlakes(
  { suite, edits }: Comparison,
  { atSeal, sealed, old }: Record<"atSeal" | "sealed" | "old", Outcomes>,
): void {
  if (edits.support.length + edits.runners.length > 0) return;
  for (const test of atSeal.failed) {
    const isTouched = edits.tests.some(
      (file) =>
        file.affects(test.title) &&
        (file.before.titled(test.title).length > 0 || file.before.titled(undefined).length > 0),
    );
    const isThere = old.matching(test).length > 0 || edits.tests.length === 0;
    const hasPassed = old.of(test) === "passed" && sealed.of(test) === "passed";
    if (!isTouched && isThere && hasPassed) suite.flakes.note(suite.climb.start.tree, test.name);
  }
}

function ownTests(
  { edits }: Comparison,
  { atSeal, old, delivered }: { atSeal: Outcomes; old: Outcomes; delivered: CheckRun },
  proposals: readonly Proposal[],
): TestName[] {
  const written = [...edits.files.values()].flatMap((file) =>
    titlesOf(file.after).flatMap((title) => {
      const asserts = () => file.after.assertionsOf(file.after.titled(title)).statements.length > 0;
      return title !== undefined && file.rewrites(title) ? [{ name: title, title, file: file.path, asserts }] : [];
    }),
  );
  const titles = new Set(written.map(({ title }) => title));
  const amended = new Set(proposals.map(({ test }) => test));
  const isOwn = (test: TestName) =>
    titles.has(test.title) ||
    amended.has(test.name) ||
    (atSeal.isNamed
      ? atSeal.matching(test).length === 0
      : [...edits.files.keys()].some((file) => isOneFile(file, test.file ?? "")));
  const failed = old.failed.filter((test) => isOwn(test) && delivered.outcomes.of(test) === "passed");

  // A test that does not load fails whatever is in it, so it counts only if it asserts something.
  const isBroken =
    old.unloaded.some((file) => !atSeal.unloaded.includes(file)) ||
    (atSeal.isGreen && !old.isGreen && failuresOf(old).length === 0);
  const unloaded = isBroken
    ? written.filter(
        (test) => /unloaded|unknown/.test(old.of(test)) && delivered.outcomes.of(test) === "passed" && test.asserts(),
      )
    : [];
  return [...failed, ...unloaded.map((test) => delivered.outcomes.matching(test)[0] ?? test)];
}
