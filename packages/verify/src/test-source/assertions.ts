import type { Declaration } from "./declarations.ts";
import { essenceOf, is, skip, type Token } from "./tokens.ts";

/** What some tests require, in a form that survives reformatting. */
export interface Assertions {
  /** Each with the conditions under which it is reached. */
  statements: { text: string; isExact: boolean; isThrow?: boolean }[];
  /** The literals that they compare with through a name, such as the rows of a table. */
  values: string[];
  /** The names that they assert with, such as `expect`. */
  asserters: Set<string>;
  /** How many ways there are to leave early, to swallow a failure, or to assert with something else. */
  exits: number;
}

type Range = Pick<Declaration, "from" | "to">;

const ASSERTION =
  /^(?:_?assert\w*|Assert\w*|debug_assert\w*|expect(?:TypeOf)?|should(?:_panic)?|raises|warns|(?:not)?(?:[dD]eep)?(?:[sS]trict)?[eE]quals?|ok|throws|rejects|throw|raise|panic)$/;
/** Go's `t.Errorf` and `require.Equal`, and the `t.is` of ava and tape. */
const ASSERTING_OBJECT = /^(?:t|b|tb|require|is|suite|s)$/;
const REPORTS = /^(?:Error|Fatal|Fail)(?:f|Now)?$/;
const ASSERTING_MEMBER =
  /^(?:is|not\w*|true|false|truthy|falsy|like|regex|snapshot|same|strictSame|match\w*|has\w*|error|throws\w*|doesNot\w+|Equal\w*|Not\w+|True|False|Nil|NoError|Error\w+|Len|Contains|Empty|Panics\w*)$/;
const EXACT =
  /equal|^(?:toBe|is|eql?|same|strictSame|like|[=!]==?)$|_(?:eq|ne)$|snapshot|match|throw|raises|reject|error/i;
const EXIT =
  /^(?:catch|except|recover|suppress|catch_unwind|x?[sS]kip\w*|xfail|expectedFailure|failing|fails|todo|ignore|exit|Exit|continue|break)$/;
const THROW = /^(?:throw|raise|panic)$/;
const CONDITION = /^(?:if|elif|else|unless|while)$/;

/** `ranges` are some of a file's tests, or all of its text. */
export function assertionsIn(tokens: readonly Token[], ranges: readonly Range[]): Assertions {
  const assertions: Assertions = { statements: [], values: [], asserters: new Set(), exits: 0 };
  const names = new Set<string>();
  for (const range of ranges) {
    const conditions: { text: Token[]; until: number }[] = [];
    for (let at = range.from; at < range.to; at += 1) {
      while (at >= (conditions.at(-1)?.until ?? Infinity)) conditions.pop();
      if (is(tokens[at], CONDITION)) conditions.push(conditionAt(tokens, at));
      if (is(tokens[at], /^(?:of|in|range)$/)) names.add(tokens[at + 1]?.text ?? "");
      if (is(tokens[at], EXIT) || isEarlyReturn(tokens, at)) assertions.exits += 1;
      const statement = statementAt(tokens, at);
      if (!statement) continue;
      const whole = [...conditions.flatMap(({ text }) => text), ...statement];
      const isThrow = is(tokens[at], THROW);
      assertions.statements.push({ text: essenceOf(whole), isExact: whole.some((token) => is(token, EXACT)), isThrow });
      if (is(tokens[at], ASSERTION) && !isThrow) assertions.asserters.add(tokens[at]?.text ?? "");
      for (const { kind, text } of whole) if (kind === "word") names.add(text);
    }
  }
  return { ...assertions, values: valuesOf(tokens, names) };
}

export function keepsAll(before: Assertions, after: Assertions): boolean {
  const texts = ({ statements }: Assertions) => statements.map(({ text }) => text);
  return includes(texts(after), texts(before)) && includes(after.values, before.values) && after.exits <= before.exits;
}

/** Without the failures that a test throws itself, if it has other assertions. */
export function withoutThrows(assertions: Assertions): Assertions {
  const statements = assertions.statements.filter(({ isThrow }) => !isThrow);
  return statements.length > 0 ? { ...assertions, statements } : assertions;
}

/** Whether the name at this place is given a meaning, and not called. */
export function isDefinedAt(tokens: readonly Token[], at: number): boolean {
  return is(tokens[at - 1], /^(?:function|def|func|fn|class)$/) || statementAt(tokens, at) === undefined;
}

/** Whether it has as many assertions as it had, and as many that compare exactly. They may all have been rewritten. */
export function isAsStrict(before: Assertions, after: Assertions): boolean {
  const exact = ({ statements }: Assertions) => statements.filter(({ isExact }) => isExact).length;
  return after.statements.length >= before.statements.length && exact(after) >= exact(before);
}

function statementAt(tokens: readonly Token[], at: number): Token[] | undefined {
  const [token, member] = [tokens[at], tokens[at + 2]];
  const isObject = is(token, ASSERTING_OBJECT) && is(tokens[at + 1], ".") && !is(tokens[at - 1], ".");
  // What matters of `t.Errorf(...)` or `throw ...` is the condition around it, and not its message.
  if ((isObject && is(member, REPORTS)) || is(token, THROW)) return tokens.slice(at, at + 1);
  if (!is(token, ASSERTION) && !(isObject && is(member, ASSERTING_MEMBER))) return undefined;
  const isMember = is(tokens[at - 1], ".");
  if (isMember && (is(tokens[at - 2], ASSERTION) || is(tokens[at - 2], ASSERTING_OBJECT))) return undefined;
  let end = at + 1;
  if (is(token, "assert") && opensPythonStatement(tokens, at)) {
    while (end < tokens.length && !is(tokens[end], /^[;})]$/)) end = skip(tokens, end);
    return tokens.slice(at, end);
  }
  while (is(tokens[end], /^[.!([]$/) && !(tokens[end]?.opensLine && !is(tokens[end], ".")))
    end = is(tokens[end], ".") ? end + 2 : skip(tokens, end);
  const isCall = tokens.slice(at, end).some((one) => is(one, "(")) || is(token, /^should/);
  return isCall ? tokens.slice(startOfChain(tokens, at), end) : undefined;
}

/** There `assert` is a keyword, which reaches to the end of the line. Only Python has marks of no width. */
function opensPythonStatement(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1];
  return before !== undefined && (before.start === before.end || is(before, ":")) && !is(tokens[at + 1], /^[.!]$/);
}

/** `await` is part of it: without, a failure comes too late to count. */
function startOfChain(tokens: readonly Token[], at: number): number {
  let start = at;
  while (is(tokens[start - 1], ".")) {
    start -= 2;
    while (is(tokens[start], /^[)\]]$/)) start = (tokens[start]?.partner ?? start) - 1;
  }
  return Math.max(0, is(tokens[start - 1], "await") ? start - 1 : start);
}

/** From `if` to its block, and how far it reaches. With no block, that is to the end of the next line. */
function conditionAt(tokens: readonly Token[], from: number): { text: Token[]; until: number } {
  const isBracketed =
    is(tokens[from + 1], "(") &&
    !is(tokens[skip(tokens, from + 1)], /^(?:[:.<>+*/%-]|[=!]==?|[<>]=|&&|\|\||and|or|in|is|not)$/);
  let at = isBracketed ? skip(tokens, from + 1) : from + 1;
  while (!isBracketed && at < tokens.length && !is(tokens[at], /^[{})\]]$/) && !tokens[at]?.opensLine)
    at = skip(tokens, at);
  const text = tokens.slice(from, at);
  if (is(tokens[at], "{")) return { text, until: skip(tokens, at) };
  let until = isBracketed ? skip(tokens, at) : at;
  while (until < tokens.length && !tokens[until]?.opensLine && !is(tokens[until], /^[;})\]]$/))
    until = skip(tokens, until);
  return { text, until };
}

/** One that gives a value is most often a stub's, inside the test's set-up. */
function isEarlyReturn(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1];
  return is(tokens[at], "return") && (!next || next.opensLine || is(next, /^(?:[;}]|done|Ok|None|undefined)$/));
}

/** The literals in each assignment to one of these names that calls nothing. */
function valuesOf(tokens: readonly Token[], names: ReadonlySet<string>): string[] {
  return tokens.flatMap((token, at) => {
    if (token.kind !== "word" || !names.has(token.text) || !is(tokens[at + 1], /^:?=$/)) return [];
    let end = skip(tokens, at + 2);
    while (end < tokens.length && !tokens[end]?.opensLine && !is(tokens[end], /^[;,)\]}]$/)) end = skip(tokens, end);
    const value = tokens.slice(at + 2, end);
    const isComputed =
      value[0]?.kind === "word" && value.some((one, place) => one.kind === "word" && is(value[place + 1], "("));
    return isComputed
      ? []
      : value
          .filter(({ kind }) => kind === "string" || kind === "number")
          .map((one) => `${token.text} ${essenceOf([one])}`);
  });
}

function includes(all: readonly string[], some: readonly string[]): boolean {
  const left = new Map<string, number>();
  for (const text of all) left.set(text, (left.get(text) ?? 0) + 1);
  return some.every((text) => {
    left.set(text, (left.get(text) ?? 0) - 1);
    return (left.get(text) ?? 0) >= 0;
  });
}
