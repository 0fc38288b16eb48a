import { is, skip, type Token } from "./tokens.ts";

/** Where one test is written, as a range of its file's tokens. */
export interface Declaration {
  /** Absent when the title is put together at run time. */
  title?: string;
  from: number;
  /** The brace that opens its body, if it has one. */
  body?: number;
  to: number;
  /** It stands for any number of tests. */
  isTable: boolean;
}

const TEST_CALL = /^[xf]?(?:test|it|specify)$/;
const TEST_OWNER = /^(?:t|tap|Deno|QUnit|context|ctx)$/;
/** Members of `test` that declare no test. */
const NO_TEST = /^(?:describe|before\w*|after\w*|use|extend|step|mock|macro|on\w+|setTimeout)$/;
const TABLE = /^(?:each|for|parametrize|rstest|test_case|ParameterizedTest|Theory|TestCase)$/;
const TEST_ATTRIBUTE = /^(?:test|rstest|test_case|Test|ParameterizedTest|Fact|Theory|TestCase)$/;
const GO_TEST = /^(?:Test|Example|Fuzz)/;

/** The tests that a file declares, in the usual ways of JavaScript, Python, Go, Rust and the JVM's languages. */
export function declarationsIn(file: string, tokens: readonly Token[]): Declaration[] {
  const read = /\.[cm]?[jt]sx?$/.test(file)
    ? callAt
    : file.endsWith(".py") || file.endsWith(".go")
      ? namedAt
      : markedAt;
  const found: Declaration[] = [];
  for (let index = 0; index < tokens.length; ) {
    const declaration = read(tokens, index);
    if (declaration) found.push(declaration);
    index = declaration?.to ?? index + 1;
  }
  return found;
}

/** `test("title", ...)`, with any chain such as `it.each(rows)("title", ...)`. A subtest is part of its parent. */
function callAt(tokens: readonly Token[], from: number): Declaration | undefined {
  const [token, before] = [tokens[from], tokens[from - 1]];
  const isRequired = is(token, "require") && tokens[from + 2]?.text === "node:test";
  const isMember = is(before, ".") && !is(tokens[from - 2], TEST_OWNER);
  if (!isRequired && (!is(token, TEST_CALL) || isMember || is(before, "function"))) return undefined;
  let [at, isTable] = [isRequired ? skip(tokens, from + 1) : from + 1, false];
  while (is(tokens[at], ".")) {
    if (is(tokens[at + 1], NO_TEST)) return undefined;
    isTable ||= is(tokens[at + 1], TABLE);
    at += 2;
    if (is(tokens[skip(tokens, at)], "(") && !is(tokens[at], ".")) at = skip(tokens, at);
  }
  const [first, second] = [tokens[at + 1], tokens[at + 2]];
  if (!is(tokens[at], "(") || tokens[at]?.partner === undefined || !first) return undefined;
  const to = skip(tokens, at);
  let body: number | undefined;
  for (let index = at + 1; index < to - 1; index = skip(tokens, index))
    if (is(tokens[index], "{") && is(tokens[index - 1], /^(?:=>|\))$/)) body = index;
  const isLiteral = first.kind === "string" && is(second, /^[,)]$/) && !first.text.includes("${");
  if (!isLiteral && !tokens.slice(at, to).some((inner) => is(inner, ","))) return undefined;
  const isPlain = isLiteral && !isTable;
  return { title: isPlain ? first.text : undefined, from, body, to, isTable: !isPlain };
}

/** `def test_x` with its decorators, and `func TestX`. */
function namedAt(tokens: readonly Token[], from: number): Declaration | undefined {
  let at = from;
  while (is(tokens[at], "@") && tokens[at]?.opensLine) {
    while (at < tokens.length && !is(tokens[at], ";")) at = skip(tokens, at);
    at += 1;
  }
  if (is(tokens[at], "async")) at += 1;
  const isGo = is(tokens[at], "func") && tokens[at]?.opensLine === true;
  const name = isGo && is(tokens[at + 1], "(") ? skip(tokens, at + 1) : at + 1;
  const isTest = isGo ? is(tokens[name], GO_TEST) : is(tokens[at], "def") && is(tokens[name], /^test/);
  return isTest && !is(tokens[name], "TestMain") ? functionAt(tokens, from, name) : undefined;
}

/** A function under `#[test]`, `@Test` or `[Fact]`. */
function markedAt(tokens: readonly Token[], from: number): Declaration | undefined {
  let [at, isTest] = [from, false];
  while (is(tokens[at], /^[#@[]$/) && (at > from || !is(tokens[at], "[") || tokens[at]?.opensLine)) {
    const opener = is(tokens[at], "[") ? at : at + 1;
    const end = is(tokens[at], "@") && is(tokens[at + 2], "(") ? skip(tokens, at + 2) : skip(tokens, opener);
    const inner = tokens.slice(at, end);
    const open = inner.findIndex((token) => is(token, "("));
    isTest ||= inner.slice(0, open === -1 ? undefined : open).some((token) => is(token, TEST_ATTRIBUTE));
    at = end;
  }
  if (!isTest) return undefined;
  while (at < tokens.length && !is(tokens[at + 1], /^[(<]$/)) at += 1;
  return functionAt(tokens, from, at);
}

function functionAt(tokens: readonly Token[], from: number, name: number): Declaration {
  let at = name;
  while (at < tokens.length && !is(tokens[at], /^[{;]$/)) at = skip(tokens, at);
  const isTable = tokens.slice(from, name).some((token) => is(token, TABLE));
  return { title: tokens[name]?.text, from, body: is(tokens[at], "{") ? at : undefined, to: skip(tokens, at), isTable };
}
