import { splitRustTests } from "@twokey/ecosystems/internal";
import { type Assertions, assertionsIn, isDefinedAt } from "./assertions.ts";
import { type Declaration, declarationsIn } from "./declarations.ts";
import { essenceOf, is, skip, type Token, tokensOf } from "./tokens.ts";

const EXPECTED_TO_FAIL = /^(?:expectedFailure|xfail|failing|fails|fail)$/;
const SKIPPED = /^(?:xit|xtest|skip|todo|ignore|Disabled|Ignore)$/;
const IMPORT = /^(?:import|from|use)$/;
/** Go compares what an example prints with this comment. */
const EXAMPLE_OUTPUT = /\/\/ (?:Unordered o|O)utput:[\s\S]*/;

/** One version of a file that holds tests. Of Rust source with tests inside it, only those are looked at. */
export class TestSource {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly declarations: readonly Declaration[];

  constructor(file: string, text = "", { isInline = false } = {}) {
    this.text = isInline ? splitRustTests(text).tests : text;
    this.tokens = tokensOf(file, this.text);
    this.declarations = declarationsIn(file, this.tokens);
  }

  /** The tests of this title or, with none, those whose titles are put together at run time. */
  titled(title: string | undefined): Declaration[] {
    return this.declarations.filter((declaration) => declaration.title === title);
  }

  /** Of these tests or, with none, of the whole file. */
  assertionsOf(declarations: readonly Declaration[]): Assertions {
    const ranges =
      declarations.length > 0
        ? [...declarations, ...this.#helpersOf(declarations)]
        : [{ from: 0, to: this.tokens.length }];
    const assertions = assertionsIn(this.tokens, ranges);
    const outputs = declarations.flatMap((one) => this.#outputOf(one) ?? []).map((text) => ({ text, isExact: true }));
    const exits = assertions.exits + this.#definitionsOf(assertions.asserters);
    return { ...assertions, exits, statements: [...assertions.statements, ...outputs] };
  }

  essenceOf(declarations: readonly Declaration[]): string {
    return declarations
      .map((one) => essenceOf(this.tokens.slice(one.from, one.to)) + (this.#outputOf(one) ?? ""))
      .join("\n");
  }

  /** The words in some tests, without the one that declares each. */
  wordsOf(declarations: readonly Declaration[]): Set<string> {
    const tokens = declarations.flatMap(({ from, to }) => this.tokens.slice(from + 1, to));
    return new Set(tokens.filter(({ kind }) => kind !== "mark").flatMap(({ text }) => text.split(/\s+/)));
  }

  marksFailures(declarations: readonly Declaration[]): number {
    return this.#marked(declarations, EXPECTED_TO_FAIL);
  }

  /** How many of these tests are skipped, whatever the machine. */
  skips(declarations: readonly Declaration[]): number {
    return this.#marked(declarations, SKIPPED);
  }

  /** What lies outside every test: each name that is imported, with where from, and the essence of the rest. */
  shared(): { imports: Map<string, string>; rest: string } {
    const [imports, rest] = [new Map<string, string>(), [] as Token[]];
    const starts = new Map(this.declarations.map(({ from, to }) => [from, to]));
    for (let at = 0; at < this.tokens.length; ) {
      const end = starts.get(at) ?? this.#endOfImport(at);
      const statement = starts.has(at) ? [] : this.tokens.slice(at, end ?? at + 1);
      if (end === undefined) rest.push(...statement);
      else for (const { kind, text } of statement) if (kind === "word") imports.set(text, originOf(statement));
      at = end ?? at + 1;
    }
    return { imports, rest: essenceOf(rest) };
  }

  #marked(declarations: readonly Declaration[], mark: RegExp): number {
    return declarations.filter(({ from, body, to }) => {
      const head = this.tokens.slice(from, body ?? to);
      // With no braces, the head of `test("title", () => ...)` ends at its arrow.
      const arrow = head.findIndex((token) => is(token, "=>"));
      return head.slice(0, arrow === -1 ? undefined : arrow).some((token) => is(token, mark));
    }).length;
  }

  /** How often the file gives these names a meaning of its own, which is any that does not come from a package. */
  #definitionsOf(names: ReadonlySet<string>): number {
    const { tokens } = this;
    let [count, packageUntil] = [0, 0];
    for (const [at, token] of tokens.entries()) {
      const end = at < packageUntil ? undefined : this.#endOfImport(at);
      if (end !== undefined && !/^(?:from )?\./.test(originOf(tokens.slice(at, end)))) packageUntil = end;
      if (at >= packageUntil && token.kind === "word" && names.has(token.text) && isDefinedAt(tokens, at)) count += 1;
    }
    return count;
  }

  /** The file's own functions that these tests call. */
  #helpersOf(declarations: readonly Declaration[]): { from: number; to: number }[] {
    const { tokens } = this;
    const words = this.wordsOf(declarations);
    const isInTest = (at: number) => this.declarations.some(({ from, to }) => at >= from && at < to);
    return tokens.flatMap((token, from) => {
      const isDefinition = is(tokens[from - 1], /^(?:function|def|func|fn|const)$/) && words.has(token.text);
      if (!isDefinition || isInTest(from)) return [];
      let to = from + 1;
      while (to < tokens.length && !is(tokens[to], /^[{;]$/) && !tokens[to]?.opensLine) to = skip(tokens, to);
      return [{ from, to: is(tokens[to], "{") ? skip(tokens, to) : to }];
    });
  }

  #endOfImport(from: number): number | undefined {
    const { tokens } = this;
    if (!tokens[from]?.opensLine || !is(tokens[from], /^(?:import|from|use|const|let|var)$/)) return undefined;
    let end = from + 1;
    while (end < tokens.length && !tokens[end]?.opensLine && !is(tokens[end], ";")) end = skip(tokens, end);
    const requires = tokens.slice(from, end).findIndex((token) => is(token, "require"));
    const isRequire = requires > 0 && is(tokens[from + requires - 1], "=") && end - from - requires <= 6;
    return is(tokens[from], IMPORT) || isRequire ? end : undefined;
  }

  #outputOf({ title, from, to }: Declaration): string | undefined {
    if (!title?.startsWith("Example")) return undefined;
    return EXAMPLE_OUTPUT.exec(this.text.slice(this.tokens[from]?.start, this.tokens[to - 1]?.end))?.[0];
  }
}

/** The module that an import names: in quotes, or else before its list of names. */
function originOf(statement: readonly Token[]): string {
  const quoted = statement.find(({ kind }) => kind === "string");
  const end = statement.findLastIndex((token, place) => place > 0 && is(token, /^(?:import|::)$/));
  return quoted?.text ?? essenceOf(statement.slice(0, end === -1 ? undefined : end));
}
