import { UsageError } from "@twokey/core";
import { closest, distance } from "fastest-levenshtein";

export interface Place {
  file: string;
  line: number;
}

export interface Line extends Place {
  text: string;
}

export function placed({ file, line }: Place, message: string): string {
  return `${file}:${line}: ${message}`;
}

export function fault(place: Place, message: string): UsageError {
  return new UsageError(placed(place, message));
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0 || word.length > 100) return undefined;
  const guess = closest(word, [...known]);
  return distance(word, guess) <= Math.min(3, word.length / 3) ? guess : undefined;
}

/** What to offer in place of a name that is not known. */
export function choices(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  if (guess) return `did you mean "${guess}"?`;
  return known.length === 0 ? "there are none" : `use one of ${known.slice(0, 30).join(", ")}`;
}

export function requireDistinct(items: readonly { id: string; at: Place }[], what: string): void {
  const seen = new Map<string, Place>();
  for (const { id, at } of items) {
    const first = seen.get(id.toLowerCase());
    if (first) throw fault(at, `the ${what} ${id} is already on line ${first.line}; rename or remove one`);
    seen.set(id.toLowerCase(), at);
  }
}
