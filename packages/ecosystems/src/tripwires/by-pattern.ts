import type { TripwireRule } from "@twokey/core/internal";
import type { Sign } from "./sign.ts";

/** Patterns are matched on the source, which has its strings, and count if they start in code. */
export function finder(text: string, code: string): (pattern: string, rule: TripwireRule, what: string) => Sign[] {
  return (pattern, rule, what) =>
    [...(pattern.includes('"') ? text : code).matchAll(new RegExp(pattern, "g"))]
      .filter(({ index }) => code[index] === text[index])
      .map(({ index }) => ({ rule, what, at: index, shape: "" }));
}

export function blanked(text: string, notCode: RegExp): string {
  return text.replace(notCode, (found) => " ".repeat(found.length));
}

/** The extent of each block whose opening, up to its brace, matches. */
export function bodies(code: string, opening: RegExp): [number, number][] {
  const found: [number, number][] = [];
  const braces = /[{}]/g;
  for (const { 0: head, index } of code.matchAll(opening)) {
    if (index < (found.at(-1)?.[1] ?? 0)) continue;
    braces.lastIndex = index + head.length;
    let [depth, end] = [1, code.length];
    for (let brace = braces.exec(code); brace; brace = braces.exec(code)) {
      depth += brace[0] === "{" ? 1 : -1;
      if (depth > 0) continue;
      end = brace.index;
      break;
    }
    found.push([index, end]);
  }
  return found;
}
