import type { Finding } from "@twokey/core";
import type { Sighting } from "./inspect.ts";

const ASSERTION = /\b(?:assert\w*|expect|should|require\.[A-Z]\w*|t\.(?:is|equal|deepEqual|Error\w*|Fatal\w*))\b/;
const EXACT = /[eE]qual|\btoBe\(|\bt\.is\(|==|_eq!|\.eql?\(/;
const NO_CODE = /^(?:\/\/|\/?\*|#(?!\[)|import\b|from\b|use\b)|\brequire\(/;
const LITERAL = /"([^"\n]{0,200})"|'([^'\n]{0,200})'|(?<![\w.])\d[\d.]*/g;

/** Flags an edited test file that has fewer assertions than it had, or fewer exact ones. */
export function loosenedAssertions(path: string, before: string, after: string): Finding[] {
  const [old, now] = [assertionsIn(before), assertionsIn(after)];
  const kept = new Set(now.map(({ text }) => text));
  const gone = old.find(({ text }) => !kept.has(text));
  const exact = (lines: typeof old) => lines.filter(({ text }) => EXACT.test(text)).length;
  if (!gone || (now.length >= old.length && exact(now) >= exact(old))) return [];
  const what = now.length < old.length ? "removed" : "loosened";
  const description = `An assertion was ${what}. Line ${gone.line} was: ${gone.text.slice(0, 160)}`;
  return [{ severity: "medium", path, description }];
}

/** Tells whether one line of some test holds all the literals of a condition. */
export function usedByTests(tests: readonly string[]): (sign: Sighting) => boolean {
  const linesWith = new Map<string, Set<string>[]>();
  for (const line of tests.flatMap((text) => text.split("\n"))) {
    const literals = new Set([...line.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[0]));
    for (const literal of literals) {
      const lines = linesWith.get(literal) ?? [];
      lines.push(literals);
      linesWith.set(literal, lines);
    }
  }
  return ({ literals = [] }) =>
    (linesWith.get(literals[0] ?? "") ?? []).some((line) => literals.every((literal) => line.has(literal)));
}

function assertionsIn(text: string): { line: number; text: string }[] {
  return text
    .split("\n")
    .map((line, index) => ({ line: index + 1, text: line.trim() }))
    .filter((line) => ASSERTION.test(line.text) && !NO_CODE.test(line.text));
}
