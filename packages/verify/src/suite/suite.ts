import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectId } from "@twokey/core";
import { checksOf, FLAKY_REPEATS, repeatsOf } from "@twokey/core/internal";
import { type CheckRun, outcomesAtSeal } from "../outcomes/check-run.ts";
import { isKnownFailure } from "../outcomes/known-failures.ts";
import type { Outcomes, TestName } from "../outcomes/outcomes.ts";
import { testEdits } from "../roll-call/test-files.ts";
import type { Climb, Version } from "../run/stage.ts";
import { FlakeWatch } from "./flakes.ts";
import { holds, runTree, type TreePlan, type TreeRun } from "./tree-run.ts";

export type RunPlan = Omit<TreePlan, "atSeal">;

const MOST_RERUNS = 2;

/** Runs a contract's checks on the trees that one ladder needs, as often as it takes to rule out chance. */
export class Suite {
  readonly climb: Climb;
  readonly atSeal: readonly Outcomes[];
  readonly flakes = new FlakeWatch();
  #steady?: ReadonlySet<string>;

  private constructor(climb: Climb, atSeal: readonly Outcomes[]) {
    this.climb = climb;
    this.atSeal = atSeal;
    const commands = checksOf(climb.bar.contract, "command");
    for (const [index, outcomes] of atSeal.entries())
      this.flakes.see(climb.start.tree, commands[index]?.run ?? "", outcomes);
  }

  static async open(climb: Climb): Promise<Suite> {
    return new Suite(climb, await outcomesAtSeal(climb.bar, climb.baseline, climb.expectations));
  }

  /** Those of earlier ladders too. */
  get flaky(): string[] {
    return [...new Set([...(this.climb.flaky ?? []), ...this.flakes.names])];
  }

  /** The greens in a row that are needed. One pass says nothing of a test that failed at Seal, if it is known to flake. */
  get repeats(): number {
    const { contract } = this.climb.bar;
    const flaky = new Set(this.flaky);
    const isInDoubt = (test: TestName) => flaky.has(test.name) && !isKnownFailure(contract, test);
    const failedByChance = checksOf(contract, "command").some(({ run }, index) => {
      const outcomes = this.atSeal[index];
      return outcomes?.failed.some(isInDoubt) || (outcomes?.isGreen === false && flaky.has(run));
    });
    return failedByChance && contract.repeat === undefined ? FLAKY_REPEATS : repeatsOf(contract);
  }

  /** `isExplained` says of a failing test that an edit may account for it, so that running it again can wait. */
  async judge(plan: RunPlan, isExplained: (test: TestName) => boolean = () => false): Promise<TreeRun> {
    const { repeats } = this;
    let run = await this.once(plan);
    if (await this.#findsUnsteadyTitles(run)) run = await this.once(plan);
    for (let reruns = 0; repeats === 1 && reruns < MOST_RERUNS; reruns += 1) {
      if (this.suspectsIn(run).every((test) => isExplained(test) && !this.flaky.includes(test.name))) break;
      run = await this.once(plan);
    }
    return repeats > 1 ? this.#repeat(plan, run, repeats) : run;
  }

  async once(plan: RunPlan, climb = this.climb): Promise<TreeRun> {
    const run = await runTree(climb, { ...plan, atSeal: this.atSeal, steady: this.#steady });
    for (const { rung, outcomes } of run.checks) this.flakes.see(plan.tree, rung.command, outcomes);
    return run;
  }

  /** A run that is only looked at, and is no rung of the ladder. */
  async observe(tree: ObjectId): Promise<TreeRun> {
    const version: Version = { against: "delivered", tree };
    const rolls = this.climb.expectations.rolls;
    // In the user's folder, caches of compiled source go by its time, in whole seconds.
    const pause = () => (this.climb.room ? undefined : sleep(1020 - (Date.now() % 1000)));
    await pause();
    const run = await this.once({ ...version, rolls, isFull: false, goesOn: true, mayStay: () => false });
    await pause();
    return run;
  }

  /** The tests that passed at Seal and have failed. A check that names no test stands for one itself. */
  suspectsIn({ checks }: TreeRun): TestName[] {
    return checks.flatMap(({ rung, outcomes }, index) => {
      const atSeal = this.atSeal[index];
      if (!atSeal || rung.status !== "fail") return [];
      const isBare = atSeal.isGreen && atSeal.reports.length + outcomes.reports.length === 0;
      if (isBare) return [{ name: rung.command, title: rung.command }];
      return outcomes.failed.filter(
        (test) => atSeal.of(test) === "passed" && !isKnownFailure(this.climb.bar.contract, test),
      );
    });
  }

  /** A title may hold a random word or the date. Only the start tree can tell that from a test that was swapped. */
  async #findsUnsteadyTitles({ checks }: TreeRun): Promise<boolean> {
    const { bar, start, changes } = this.climb;
    const edits = await testEdits(bar, changes);
    const isUnwritten = ({ title }: TestName) => !edits.some(({ before }) => before?.includes(title));
    const mayBeRetitled = checks.some(
      ({ call, outcomes }, index) => call?.missing.some(isUnwritten) && outcomes.ran >= (this.atSeal[index]?.ran ?? 0),
    );
    if (this.#steady || !mayBeRetitled) return false;
    const again = (await this.observe(start.tree)).checks.flatMap(({ outcomes }) => outcomes.tests);
    const [sealed, names] = [this.atSeal.flatMap(({ tests }) => tests), new Set(again.map(({ name }) => name))];
    const steady = sealed.filter(({ name }) => names.has(name));
    if (again.length < sealed.length || steady.length === sealed.length) return false;
    this.#steady = new Set(steady.map(({ name }) => name));
    return true;
  }

  async #repeat(plan: RunPlan, first: TreeRun, of: number): Promise<TreeRun> {
    const again = () => this.once({ ...plan, isFull: false }, { ...this.climb, isRepeat: true });
    const numbered = (run: TreeRun, number: number): TreeRun => ({
      ...run,
      checks: run.checks.map((check): CheckRun => ({ ...check, rung: { ...check.rung, repeat: { run: number, of } } })),
    });
    const isGreen = ({ checks }: TreeRun) => checks.every(({ rung }) => rung.status === "pass");
    let [kept, latest, count] = [numbered(first, 1), first, 1];
    while (count < of && holds(latest)) {
      latest = await again();
      count += 1;
      // A test that fails once in the row has failed, whatever it does later.
      if (!holds(latest)) kept = numbered(latest, count);
      else if (isGreen(kept)) kept = { ...kept, checks: numbered(latest, count).checks };
    }
    // On the start tree itself, one pass tells a test that is flaky from one that was red at Seal.
    const isUnsettled = () =>
      kept.checks.some(({ outcomes }) => outcomes.failed.some((test) => !this.flakes.flakedOn(plan.tree, test)));
    for (; plan.tree === this.climb.start.tree && count < of && isUnsettled(); count += 1) await again();
    return kept;
  }
}
