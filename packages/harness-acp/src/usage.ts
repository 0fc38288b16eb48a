import type { Usage } from "@twokey/harness-kit";
import * as z from "zod";

const Count = z.int().nonnegative();
const Extra = Count.nullish().transform((count) => count ?? 0);

const Reported = z.object({
  inputTokens: Count,
  outputTokens: Count,
  totalTokens: Count.nullish(),
  thoughtTokens: Extra,
  cachedReadTokens: Extra,
  cachedWriteTokens: Extra,
});

/** Agents differ on whether input includes the cache and output includes thoughts. Their total tells which. */
export function tokensOf(reported: unknown): Usage | undefined {
  const counts = Reported.safeParse(reported).data;
  if (!counts) return undefined;
  const {
    inputTokens,
    outputTokens,
    thoughtTokens,
    cachedReadTokens: cacheRead,
    cachedWriteTokens: cacheWrite,
  } = counts;
  const cached = cacheRead + cacheWrite;
  if (inputTokens + outputTokens + thoughtTokens + cached === 0) return undefined;
  const readings = [inputTokens, inputTokens - cached].flatMap((input) =>
    [outputTokens + thoughtTokens, outputTokens].map((output) => ({ input, output, cacheRead, cacheWrite })),
  );
  return (
    readings.find(({ input, output }) => input >= 0 && input + output + cached === counts.totalTokens) ?? readings[0]
  );
}

/** What a session cost after `before`. A total that fell was counted afresh. */
export function costSince(before: number | undefined, total: number): number {
  return before === undefined || total < before ? total : total - before;
}
