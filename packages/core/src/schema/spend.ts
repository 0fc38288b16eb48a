import type { Role, Usage } from "./agent.ts";
import type { TaskId } from "./ids.ts";

export interface Spend {
  tokens: number;
  /** The sum of the costs that are known. Absent when none is. */
  usd?: number;
  calls: number;
  /** Calls that reported no usage. They are never guessed. */
  unknownCalls: number;
  /** Calls that reported tokens whose cost is not known. */
  unpricedCalls: number;
  tokensByKind: Omit<Usage, "costUsd">;
  tokensByRole: Partial<Record<Role, number>>;
  tokensByTask: Record<TaskId, number>;
  /** Absent with `usd`. */
  usdByRole?: Partial<Record<Role, number>>;
}

export const NO_SPEND: Spend = {
  tokens: 0,
  calls: 0,
  unknownCalls: 0,
  unpricedCalls: 0,
  tokensByKind: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  tokensByRole: {},
  tokensByTask: {},
};

export function addCall(spend: Spend, { task, role, usage }: { task: TaskId; role: Role; usage?: Usage }): Spend {
  if (!usage) return { ...spend, calls: spend.calls + 1, unknownCalls: spend.unknownCalls + 1 };
  const tokens = tokensOf(usage);
  const { input, output, cacheRead, cacheWrite } = spend.tokensByKind;
  // A task may be called "constructor".
  const ofTask = Object.hasOwn(spend.tokensByTask, task) ? spend.tokensByTask[task] : 0;
  return {
    ...spend,
    tokens: spend.tokens + tokens,
    usd: usage.costUsd === undefined ? spend.usd : (spend.usd ?? 0) + usage.costUsd,
    calls: spend.calls + 1,
    unpricedCalls: spend.unpricedCalls + (usage.costUsd === undefined && tokens > 0 ? 1 : 0),
    tokensByKind: {
      input: input + usage.input,
      output: output + usage.output,
      cacheRead: cacheRead + usage.cacheRead,
      cacheWrite: cacheWrite + usage.cacheWrite,
    },
    ...(usage.costUsd !== undefined && {
      usdByRole: { ...spend.usdByRole, [role]: (spend.usdByRole?.[role] ?? 0) + usage.costUsd },
    }),
    tokensByRole: { ...spend.tokensByRole, [role]: (spend.tokensByRole[role] ?? 0) + tokens },
    tokensByTask: { ...spend.tokensByTask, [task]: (ofTask ?? 0) + tokens },
  };
}

export function tokensOf({ input, output, cacheRead, cacheWrite }: Usage): number {
  return input + output + cacheRead + cacheWrite;
}
