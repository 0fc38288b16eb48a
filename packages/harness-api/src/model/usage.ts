import type { Usage } from "@twokey/harness-kit";
import type { LanguageModelUsage } from "ai";

/** Undefined when the server reported nothing, or only zeros in place of that. */
export function usageOf({ inputTokens, inputTokenDetails, outputTokens, raw }: LanguageModelUsage): Usage | undefined {
  const [prompt, answer] = [count(inputTokens), count(outputTokens)];
  if (prompt + answer === 0) return undefined;
  const cacheRead = count(inputTokenDetails.cacheReadTokens);
  const cacheWrite = count(inputTokenDetails.cacheWriteTokens);
  return {
    input: count(prompt - cacheRead - cacheWrite),
    // Some servers count reasoning in the total alone.
    output: Math.max(answer, count(raw?.total_tokens) - prompt),
    cacheRead,
    cacheWrite,
  };
}

function count(value: unknown): number {
  return typeof value === "number" && value > 0 ? Math.round(value) : 0;
}
