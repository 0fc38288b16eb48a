import type { LadderResult, ObjectId, RungResult } from "@twokey/core";
import { checksOf, excuse, firstNotGreen, type Proposal } from "@twokey/core/internal";
import { Comparison } from "../amendments/comparison.ts";
import { readEdits, type TestEdits } from "../amendments/edits.ts";
import { setAsideId } from "../amendments/proposal.ts";
import { propose } from "../amendments/propose.ts";
import { failuresOf } from "../outcomes/known-failures.ts";
import { isOneFile, type Outcomes, type TestName } from "../outcomes/outcomes.ts";
import type { Climb } from "../run/stage.ts";
import { type RunPlan, Suite } from "../suite/suite.ts";
import { holds, rungsOf, type TreeRun } from "../suite/tree-run.ts";
import { gatherEvidence, mendedIn } from "./evidence.ts";

/** With `proposals`, the red ones among `rungs` are red for nothing else. */
export type TestVerdict = Pick<
  LadderResult,
  "rungs" | "renamedTests" | "proposals" | "mayBeFlaky" | "flaky" | "evidence"
>;

const MOST_RENAMED = 20;

/** Runs the checks with the protected files of Seal, and then as delivered, and works out what the difference needs. */
export async function judgeTests(
  climb: Climb,
  sealed: ObjectId,
  protectedEdits: readonly string[],
): Promise<TestVerdict> {
  const suite = await Suite.open(climb);
  const comparison = new Comparison(suite, await readEdits(climb.bar, climb.changes, protectedEdits));
  const { repeats } = suite;
  let verdict = await judgeOnce(comparison, sealed);
  // A test that failed at Seal has turned out to flake, so its one pass is not enough.
  if (suite.repeats > repeats && verdict.evidence) verdict = await judgeOnce(comparison, sealed);
  return { ...verdict, flaky: suite.flakes.names.length > 0 ? suite.flakes.names : undefined };
}

async function judgeOnce(comparison: Comparison, tree: ObjectId): Promise<TestVerdict> {
  const { suite, edits } = comparison;
  const { bar, delivered: deliveredTree, expectations, room, isMerged } = suite.climb;
  const hasTwoTrees = tree !== deliveredTree && checksOf(bar.contract, "command").length > 0;
  const mayAmend = hasTwoTrees && edits.chosen.length === 0;
  const red = (...runs: TreeRun[]): TestVerdict => ({ rungs: upToFirstRed(runs.flatMap(rungsOf)), renamedTests: [] });
  // In the user's folder the last run leaves its build output behind, so that must not be one on the old source.
  if (!room && edits.files.size > 0) await Promise.all([await comparison.onOldSource(), comparison.withoutAuthored()]);

  const mayStay = (failures: readonly TestName[], now: Outcomes) => mayHaveProgressed(comparison, failures, now);
  const plan: RunPlan = { against: "sealed", tree, rolls: expectations.rolls, isFull: true, goesOn: mayAmend, mayStay };
  const sealed = await suite.judge(plan, (test) => mayAmend && mayExplain(edits, test));
  if (!holds(sealed) && !(mayAmend && isAboutTests(sealed))) return red(sealed);

  // The baseline heard nothing of the sealed tests that did not load, or that came after its first failure.
  const rolls = expectations.rolls.map((roll, index) =>
    sealed.checks[index]?.rung.status === "pass" ? sealed.checks[index].roll : roll,
  );
  const asDelivered: RunPlan = {
    ...plan,
    against: "delivered",
    tree: deliveredTree,
    rolls,
    isFull: !holds(sealed),
    goesOn: false,
  };
  const delivered = hasTwoTrees ? await suite.judge(asDelivered) : sealed;
  const both = hasTwoTrees ? [sealed, delivered] : [sealed];
  if (!holds(delivered)) return holds(sealed) || saysMore(suite, sealed, delivered) ? red(...both) : red(delivered);

  const rungs = both.flatMap(rungsOf);
  const proposals = await propose(comparison, sealed, delivered);
  if (!proposals || (edits.chosen.length > 0 && proposals.some(({ how }) => how !== "set-aside"))) return red(...both);
  const isNew = ({ how, id }: Proposal) => how === "set-aside" && !isApproved(suite, id);
  const evidence =
    isMerged && !proposals.some(isNew) ? undefined : await gatherEvidence(comparison, { sealed, delivered }, proposals);
  if (proposals.some(isNew) && evidence?.level !== "shown") return red(...both);

  const renamed = both.flatMap(({ checks }) => checks.flatMap(({ call }) => call?.renamed ?? []));
  const renamedTests = renamed.slice(0, MOST_RENAMED).map(({ from, to }) => ({ from: from.name, to: to.name }));
  if (proposals.length === 0) return { rungs: rungs.map(asFailure).map(excuse), renamedTests, evidence };
  const mayBeFlaky =
    (suite.repeats === 1 && suite.suspectsIn(sealed).some((test) => mayExplain(edits, test))) || undefined;
  return { rungs: withUnproven(rungs.map(asFailure), proposals), renamedTests, evidence, proposals, mayBeFlaky };
}

/** Runs the sealed tests again, twice at most, and gives those behind `open` that then pass. */
export async function findFlakes(climb: Climb, tree: ObjectId, open: readonly Proposal[]): Promise<string[]> {
  const suite = await Suite.open(climb);
  const plan: RunPlan = {
    against: "sealed",
    tree,
    rolls: climb.expectations.rolls,
    isFull: false,
    goesOn: true,
    mayStay: () => false,
  };
  for (const _rerun of [1, 2]) {
    const { checks } = await suite.once(plan);
    const hasPassed = (name: string) => checks.some(({ outcomes }) => outcomes.of({ name, title: "" }) === "passed");
    const named = open.flatMap(({ test, failed }) => (test !== undefined && failed === "assertion" ? test : []));
    const passed = named.filter(
      (name) => hasPassed(name) && checks.every(({ outcomes }) => !outcomes.failed.some((test) => test.name === name)),
    );
    if (passed.length > 0) return passed;
    if (named.length === 0 && checks.length > 0 && checks.every(({ rung }) => rung.status === "pass"))
      return checks.map(({ rung }) => rung.command);
  }
  return [];
}

/** Whether to go on, although these tests are still red. Whether the run has shown progress is settled later. */
function mayHaveProgressed({ suite, edits }: Comparison, failures: readonly TestName[], now: Outcomes): boolean {
  if (failures.every(({ name }) => isApproved(suite, setAsideId(name)))) return true;
  const otherReds = suite.climb.baseline.rungs.filter(({ status }) => status === "fail").length > 1;
  return otherReds || edits.files.size > 0 || suite.atSeal.some((atSeal) => mendedIn(atSeal, now).length > 0);
}

function isApproved({ climb }: Suite, id: string): boolean {
  return climb.allowances?.some((allowance) => allowance.id === id) ?? false;
}

/** Whether an edit could be why a sealed test fails. A test that is only added to its file cannot. */
function mayExplain({ tests, support, runners, files }: TestEdits, { name, title, file }: TestName): boolean {
  if (support.length + runners.length > 0) return true;
  return tests.some((edited) => {
    if (edited.before.titled(title).length > 0) return edited.affects(title);
    const isDeclaredElsewhere = [...files.values()].some(({ before }) => before.titled(title).length > 0);
    const isCommand = name === title && file === undefined && !isDeclaredElsewhere;
    return (
      (file ? isOneFile(edited.path, file) : isCommand || edited.before.titled(undefined).length > 0) &&
      edited.before.text !== edited.after.text
    );
  });
}

/** Only the tests and what builds them can be amended. */
function isAboutTests({ before, after }: TreeRun): boolean {
  const rung = firstNotGreen({ rungs: [...before, ...after] });
  return !rung || ((rung.kind === "setup" || rung.kind === "build") && rung.fault?.code !== "runner-replaced");
}

/** Of two red runs, whether the sealed one tells the worker more. It does not if it may be red by design. */
function saysMore({ atSeal }: Suite, sealed: TreeRun, delivered: TreeRun): boolean {
  const failing = ({ checks }: TreeRun) =>
    checks.flatMap(({ outcomes }) => failuresOf(outcomes).map(({ name }) => name));
  const [ours, theirs] = [failing(sealed), failing(delivered)];
  if (ours.length > 0 && theirs.length > 0) return ours.every((name) => theirs.includes(name));
  return atSeal.some(({ isGreen }) => !isGreen) && !firstNotGreen({ rungs: delivered.after });
}

/** A sealed test may hang on what has rightly changed. With the delivered ones green, that is a failure like any other. */
function asFailure(rung: RungResult): RungResult {
  return rung.status === "error" ? { ...rung, status: "fail" } : rung;
}

/** A runner that cannot fail leaves every rung green, and its last is made red for it. */
function withUnproven(rungs: RungResult[], proposals: readonly Proposal[]): RungResult[] {
  if (firstNotGreen({ rungs })) return rungs;
  const last = rungs.findLast(({ kind }) => kind === "command");
  return rungs.map((rung) =>
    rung === last
      ? { ...rung, status: "fail", fault: { code: "runner-unproven" }, signature: proposals[0]?.content }
      : rung,
  );
}

function upToFirstRed(rungs: readonly RungResult[]): RungResult[] {
  return rungs.slice(0, rungs.findIndex(({ status }) => status !== "pass") + 1 || undefined);
}
