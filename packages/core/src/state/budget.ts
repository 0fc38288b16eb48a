import type { Settings } from "../schema/settings.ts";
import type { Spend } from "../schema/spend.ts";
import type { StopReason } from "../schema/stop-reason.ts";

export type Budgets = Pick<Settings, "budgetTokens" | "budgetUsd" | "budgetTimeMs">;

/** What budgets count. */
export interface Use {
  spend: Pick<Spend, "tokens" | "usd">;
  elapsedMs: number;
}

/** The first budget that is used up. Budgets cover the whole run, across resumes. */
export function exhaustedBudget(run: Use & { settings: Budgets }): StopReason | undefined {
  const budgets = [
    { of: "time", limit: run.settings.budgetTimeMs, used: run.elapsedMs },
    { of: "tokens", limit: run.settings.budgetTokens, used: run.spend.tokens },
    { of: "usd", limit: run.settings.budgetUsd, used: run.spend.usd ?? 0 },
  ] as const;
  for (const { of, limit, used } of budgets) {
    if (limit !== undefined && used >= limit) return { code: "budget", of, limit, used };
  }
  return undefined;
}
