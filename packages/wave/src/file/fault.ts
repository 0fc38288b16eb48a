import { UsageError } from "@twokey/core";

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

export function requireDistinct(items: readonly { id: string; at: Place }[], what: string): void {
  const seen = new Map<string, Place>();
  for (const { id, at } of items) {
    const first = seen.get(id.toLowerCase());
    if (first) throw fault(at, `the ${what} ${id} is already on line ${first.line}; rename or remove one`);
    seen.set(id.toLowerCase(), at);
  }
}
