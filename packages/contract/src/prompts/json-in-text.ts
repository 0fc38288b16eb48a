import { excessOfJson } from "@twokey/core/internal";
import * as z from "zod";

const MOST_CANDIDATES = 200;
const AnyObject = z.looseObject({});

/** The outermost JSON objects in a text, up to the last that could hold one of these keys. */
export function jsonObjectsIn(text: string, keys: readonly string[]): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = [];
  const opening = /\{\s{0,200}"/g;
  const lastKey = Math.max(...keys.map((key) => text.lastIndexOf(`"${key}"`)));
  let tries = 0;
  for (let match = opening.exec(text); match && match.index < lastKey; match = opening.exec(text)) {
    if (tries === MOST_CANDIDATES) return [];
    const end = endOfObject(text, match.index);
    const object = objectIn(text.slice(match.index, end));
    if (object) {
      objects.push(object);
      opening.lastIndex = end;
    } else tries += 1;
  }
  return objects.filter((object) => keys.some((key) => key in object));
}

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    return excessOfJson(json) ? undefined : AnyObject.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function endOfObject(text: string, start: number): number {
  let [depth, inString] = [0, false];
  for (let index = start; index < text.length; index += 1) {
    const char = text[index];
    if (inString && char === "\\") index += 1;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth += 1;
    else if (!inString && char === "}" && --depth === 0) return index + 1;
  }
  return text.length;
}

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
