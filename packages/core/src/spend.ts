import type { Role, Usage } from "./agent.ts";

export interface Spend {
  tokens: number;
  /** The sum of the costs that agents reported. Absent when none did. */
  usd?: number;
  calls: number;
  /** Calls that reported no usage. They are never guessed. */
  unknownCalls: number;
  tokensByRole: Partial<Record<Role, number>>;
}

export const NO_SPEND: Spend = { tokens: 0, calls: 0, unknownCalls: 0, tokensByRole: {} };

export function addCall(spend: Spend, role: Role, usage: Usage | undefined): Spend {
  if (!usage) return { ...spend, calls: spend.calls + 1, unknownCalls: spend.unknownCalls + 1 };
  const tokens = usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
  return {
    ...spend,
    tokens: spend.tokens + tokens,
    usd: usage.costUsd === undefined ? spend.usd : (spend.usd ?? 0) + usage.costUsd,
    calls: spend.calls + 1,
    tokensByRole: { ...spend.tokensByRole, [role]: (spend.tokensByRole[role] ?? 0) + tokens },
  };
}
