import type { RunState, Settings } from "@twokey/core";
import { type RunId, type Spend, spendOf } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";

type Budgets = Pick<Settings, "budgetTokens" | "budgetUsd" | "budgetTimeMs">;
type Use = Record<keyof Budgets, number>;

const KINDS = ["budgetTokens", "budgetUsd", "budgetTimeMs"] as const;

/** One budget for all the runs of a queue. What a resumed run had spent before does not count. */
export class SharedBudget {
  readonly #limits: Budgets;
  readonly #began = Date.now();
  readonly #spent = new Map<RunId, { first: Spend; latest: Spend }>();

  constructor(limits: Budgets) {
    this.#limits = limits;
  }

  get isUsedUp(): boolean {
    return Object.values(this.left()).some((amount) => amount !== undefined && amount <= 0);
  }

  note(state: RunState): void {
    const latest = spendOf(state);
    this.#spent.set(state.runId, { first: this.#spent.get(state.runId)?.first ?? latest, latest });
  }

  /** The budgets for a run, which has `before` behind it if it is resumed. */
  left(before?: Pick<RunResult, "spend" | "elapsedMs">): Budgets {
    const sum = (of: (spend: Spend) => number) =>
      [...this.#spent.values()].reduce((total, { first, latest }) => total + of(latest) - of(first), 0);
    const used: Use = {
      budgetTokens: sum(({ tokens }) => tokens) - (before?.spend.tokens ?? 0),
      budgetUsd: sum(({ usd = 0 }) => usd) - (before?.spend.usd ?? 0),
      budgetTimeMs: Date.now() - this.#began - (before?.elapsedMs ?? 0),
    };
    return Object.fromEntries(KINDS.map((kind) => [kind, this.#limits[kind] && this.#limits[kind] - used[kind]]));
  }
}
