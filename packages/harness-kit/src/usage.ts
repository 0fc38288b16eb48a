import type { Usage } from "@twokey/core";

const COUNTS = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** The sum has a cost if either part has one. */
export function addUsage(a: Usage | undefined, b: Usage): Usage {
  if (!a) return b;
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    ...((a.costUsd ?? b.costUsd) !== undefined && { costUsd: (a.costUsd ?? 0) + (b.costUsd ?? 0) }),
  };
}

/** What a session used after `before`. A total that fell belongs to a session that began again. */
export function usageSince(before: Usage | undefined, total: Usage): Usage {
  if (!before || COUNTS.some((count) => total[count] < before[count])) return total;
  return {
    input: total.input - before.input,
    output: total.output - before.output,
    cacheRead: total.cacheRead - before.cacheRead,
    cacheWrite: total.cacheWrite - before.cacheWrite,
    ...(total.costUsd !== undefined && { costUsd: Math.max(0, total.costUsd - (before.costUsd ?? 0)) }),
  };
}
