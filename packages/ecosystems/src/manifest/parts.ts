import { isDeepStrictEqual } from "node:util";

export type Table = Record<string, unknown>;

/** A manifest's syntax. `parse` may throw. */
export interface Syntax {
  parse(text: string): unknown;
  print(table: Table): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseTable(format: Syntax, text: string | undefined): Table | undefined {
  try {
    const value = format.parse(text ?? "");
    return isTable(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function partOf(table: Table, [key = "", ...rest]: readonly string[]): unknown {
  const value = table[key];
  if (rest.length === 0) return value;
  return isTable(value) ? partOf(value, rest) : undefined;
}

/** `table` with each dotted part taken from `source`, or removed where `source` has none. */
export function withParts(table: Table, source: Table, parts: readonly string[]): Table {
  return parts
    .map((part) => part.split("."))
    .reduce((result, keys) => {
      const value = partOf(source, keys);
      return isDeepStrictEqual(partOf(result, keys), value) ? result : withPart(result, keys, value);
    }, table);
}

function withPart(table: Table, [key = "", ...rest]: readonly string[], value: unknown): Table {
  const { [key]: inner, ...others } = table;
  const part = rest.length === 0 ? value : withPart(isTable(inner) ? inner : {}, rest, value);
  return part === undefined ? others : { ...table, [key]: part };
}
