import type { RunState, StopReason } from "@twokey/core";
import { type Budgets, exhaustedBudget, type RunId, type Spend, spendOf, type Use } from "@twokey/core/internal";

/** One budget for several runs. What a resumed run had spent before does not count. */
export class SharedBudget {
  readonly #limits: Budgets;
  readonly #began = Date.now();
  readonly #spent = new Map<RunId, { first: Spend; latest: Spend }>();

  constructor(limits: Budgets) {
    this.#limits = limits;
  }

  note(state: RunState): void {
    const latest = spendOf(state);
    this.#spent.set(state.runId, { first: this.#spent.get(state.runId)?.first ?? latest, latest });
  }

  exhausted(): StopReason | undefined {
    return exhaustedBudget({ settings: this.#limits, ...this.#use() });
  }

  /** All that is left, as the budgets of a run, which has `before` behind it if it is resumed. */
  left(before?: Use): Budgets {
    const { budgetTokens, budgetUsd, budgetTimeMs } = this.#limits;
    const { spend, elapsedMs } = this.#use();
    return {
      budgetTokens: budgetTokens && budgetTokens - spend.tokens + (before?.spend.tokens ?? 0),
      budgetUsd: budgetUsd && budgetUsd - spend.usd + (before?.spend.usd ?? 0),
      // Time may have run out since the scheduler looked, and a budget must be positive.
      budgetTimeMs: budgetTimeMs && Math.max(1, budgetTimeMs - elapsedMs) + (before?.elapsedMs ?? 0),
    };
  }

  #use() {
    const sum = (of: (spend: Spend) => number) =>
      [...this.#spent.values()].reduce((total, { first, latest }) => total + of(latest) - of(first), 0);
    const spend = { tokens: sum(({ tokens }) => tokens), usd: sum(({ usd = 0 }) => usd) };
    return { spend, elapsedMs: Date.now() - this.#began };
  }
}
