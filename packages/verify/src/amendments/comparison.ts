import type { ObjectId } from "@twokey/core";
import { isDependencyFile, isTestCode, withRustTests } from "@twokey/ecosystems/internal";
import type { TreeEntry } from "@twokey/workspace";
import type { Outcome, TestName } from "../outcomes/outcomes.ts";
import type { Suite } from "../suite/suite.ts";
import { outcomesIn, type TreeRun } from "../suite/tree-run.ts";
import type { TestEdits } from "./edits.ts";

/** The further runs that a change to the tests is weighed by. Each is made at most once, and only if it is asked for. */
export class Comparison {
  readonly suite: Suite;
  readonly edits: TestEdits;
  #onOldSource?: Promise<TreeRun>;
  #withoutAuthored?: Promise<TreeRun>;

  constructor(suite: Suite, edits: TestEdits) {
    this.suite = suite;
    this.edits = edits;
  }

  /** The tests as delivered, and what runs them, on the start tree's source. */
  onOldSource(): Promise<TreeRun> {
    this.#onOldSource ??= this.#oldSourceTree().then((tree) => this.suite.observe(tree));
    return this.#onOldSource;
  }

  /** How a test did at Seal. One that both passed and failed on the start tree counts as having passed. */
  async atSeal(index: number, test: TestName): Promise<Outcome> {
    const { atSeal, flakes, climb } = this.suite;
    if (flakes.flakedOn(climb.start.tree, test)) return "passed";
    const outcome = atSeal[index]?.of(test) ?? "unknown";
    const before = outcome === "unknown" || outcome === "unloaded" ? await this.withoutAuthored() : undefined;
    return before ? outcomesIn(before, index).of(test) : outcome;
  }

  /** The start tree without the contract's own tests, if those kept the baseline from hearing the others. */
  withoutAuthored(): Promise<TreeRun> | undefined {
    const { original } = this.suite.climb.start;
    if (original && this.#isMuted) this.#withoutAuthored ??= this.suite.observe(original);
    return this.#withoutAuthored;
  }

  /** In a compiled package, or under mocha, one test that imports what is yet to be written silences them all. */
  get #isMuted(): boolean {
    const own = this.suite.climb.bar.contract.files ?? [];
    const isOwn = (file = "") => own.some(({ path }) => file.endsWith(path) || path.endsWith(`/${file}`));
    return (
      own.length > 0 && this.suite.atSeal.some(({ isComplete, unloaded }) => !isComplete || !unloaded.every(isOwn))
    );
  }

  async #oldSourceTree(): Promise<ObjectId> {
    const { bar, start } = this.suite.climb;
    const { files, protection } = bar;
    const { changes, runners } = this.edits;
    const taken = new Map<string, TreeEntry | undefined>(runners.map(({ path, after }) => [path, after]));
    const authored = this.#isMuted && start.original ? await files.store.changes(start.original, start.tree) : [];
    for (const { path } of authored) if (isTestCode(path)) taken.set(path, undefined);
    for (const { path, before, after } of changes.values()) {
      const edited = this.edits.files.get(path);
      const isInline =
        edited &&
        path.endsWith(".rs") &&
        !/^(?:test|chosen)$/.test(protection.guardOf(path) ?? "") &&
        !isTestCode(path);
      // A new test may need a new package, and would otherwise fail for that reason alone.
      if (isDependencyFile(path) || (edited && !isInline)) taken.set(path, after);
      if (!isInline || !before) continue;
      const text = withRustTests((await files.textOf(before)) ?? "", (await files.textOf(after)) ?? "");
      taken.set(path, { mode: before.mode, id: await files.store.writeText(text) });
    }
    return files.store.patch(start.tree, taken);
  }
}
