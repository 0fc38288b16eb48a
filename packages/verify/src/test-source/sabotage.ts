import { ecosystemOf } from "@twokey/ecosystems";
import type { Declaration } from "./declarations.ts";
import type { TestSource } from "./test-source.ts";
import { is } from "./tokens.ts";

/** The file with a statement that fails at the start of each of its tests. Undefined if none has a place for one. */
export function withFailingTests(file: string, source: TestSource): string | undefined {
  const failure = ecosystemOf(file)?.failingStatement;
  const { tokens, declarations } = source;
  const firsts = declarations.flatMap(({ from, body, to }) => {
    const arrow = tokens.slice(from, to).findIndex((token) => is(token, "=>"));
    const first = body === undefined && arrow === -1 ? undefined : tokens[(body ?? from + arrow) + 1];
    return first ? { start: first.start, isExpression: body === undefined } : [];
  });
  if (!failure || firsts.length === 0) return undefined;
  return firsts.reduceRight((text, { start, isExpression }) => {
    if (isExpression) return `${text.slice(0, start)}(() => { ${failure} })() || ${text.slice(start)}`;
    const indent = /[ \t]*/y;
    indent.lastIndex = text.lastIndexOf("\n", start) + 1;
    return `${text.slice(0, start)}${failure}\n${indent.exec(text)?.[0] ?? ""}${text.slice(start)}`;
  }, source.text);
}

/** The file with another last digit or letter in the last literal of each test. No linter can object to that. */
export function withWrongValues(_file: string, source: TestSource): string | undefined {
  const lastLiteral = ({ from, body = from + 3, to }: Declaration) =>
    source.tokens
      .slice(body, to)
      .findLast((token) => (token.kind === "string" && /[a-z\d]/i.test(token.text)) || is(token, /^\d/));
  const literals = source.declarations.flatMap((declaration) => lastLiteral(declaration) ?? []);
  const spoil = (literal: string) => literal.replace(/[a-z\d](?=[^a-z\d]*$)/i, (last) => (last === "7" ? "8" : "7"));
  if (literals.length === 0) return undefined;
  return literals.reduce(
    (text, { start, end }) => text.slice(0, start) + spoil(text.slice(start, end)) + text.slice(end),
    source.text,
  );
}
