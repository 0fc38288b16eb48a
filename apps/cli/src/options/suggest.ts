import { distance } from "fastest-levenshtein";

/** The candidate that `word` is most likely a slip for, if any is near enough. */
export function nearestOf(word: string, candidates: readonly string[]): string | undefined {
  const typed = word
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .slice(0, 100);
  const scored = candidates.map((candidate) => {
    const isPart =
      typed.length > 2 &&
      (candidate.startsWith(typed) || candidate.endsWith(`-${typed}`) || typed.startsWith(candidate));
    return { candidate, score: Math.min(distance(typed, candidate), isPart ? 2 : Number.POSITIVE_INFINITY) };
  });
  const [best] = scored.sort((a, b) => a.score - b.score);
  return best && best.score <= Math.max(2, typed.length / 3) ? best.candidate : undefined;
}
