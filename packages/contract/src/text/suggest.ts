import { listOf } from "@twokey/core/internal";
import { distance } from "fastest-levenshtein";

/** The candidate that `word` is most likely a slip for, if any is near enough. */
export function nearestOf(word: string, candidates: Iterable<string>): string | undefined {
  const typed = spelled(word).slice(0, 100);
  const scored = [...candidates].map((candidate) => {
    const known = spelled(candidate);
    const isPart =
      typed.length > 2 && (known.startsWith(typed) || known.endsWith(`-${typed}`) || typed.startsWith(known));
    return { candidate, score: Math.min(distance(typed, known), isPart ? 2 : Number.POSITIVE_INFINITY) };
  });
  const [best] = scored.sort((a, b) => a.score - b.score);
  return best && best.score <= Math.max(2, typed.length / 3) ? best.candidate : undefined;
}

/** `did you mean "x"?`, or else what there is to choose from. */
export function didYouMean(word: string, known: readonly string[]): string {
  const guess = nearestOf(word, known);
  if (guess) return `did you mean "${guess}"?`;
  return known.length === 0 ? "there are none" : `use one of ${listOf(known, 30)}`;
}

function spelled(word: string): string {
  return word.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}
