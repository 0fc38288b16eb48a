import { UsageError } from "@twokey/core";
import { excessOfText, INPUT_LIMITS, TOO_DEEP, tooManyValues } from "@twokey/core/internal";
import { Composer, CST, Document, Lexer, LineCounter, Parser } from "yaml";
import { SIMPLIFY, YamlFault } from "./fault.ts";
import { plainYaml, withPlainIndents } from "./plain.ts";
import { settle } from "./settle.ts";

/** Spaces, commas and comments cost memory too, and a value written with care has about four of them. */
const MOST_TOKENS = 5 * INPUT_LIMITS.values;
/** The parser builds a quoted value one character at a time. */
const MOST_QUOTED = 2 * 1024 * 1024;

export interface YamlOptions {
  /** Whether `<<` merges. */
  merge?: boolean;
  /** Whether an indent of spaces that do not break is read as an ordinary one. */
  mendsIndents?: boolean;
}

export interface ParsedYaml {
  /** Every value is text, every key is a value that is there once, and each alias is replaced by what it names. */
  document: Document;
  lineAt(offset?: number): number;
}

/**
 * The one way to the YAML parser, for YAML or JSON as people save it. Whatever the text, it takes bounded time and
 * memory, and so does a walk of the result. Throws only `YamlFault`s.
 */
export function parseYaml(given: string, { merge = false, mendsIndents = true }: YamlOptions = {}): ParsedYaml {
  const excess = excessOfText(given);
  if (excess) throw new YamlFault(excess.line, excess.message, SIMPLIFY);
  const text = mendsIndents ? withPlainIndents(plainYaml(given)) : plainYaml(given);
  const lines = new LineCounter();
  const lineAt = (offset = 0) => lines.linePos(offset).line;
  // The library's own search for repeated keys is quadratic.
  const composer = new Composer({ schema: "failsafe", merge, uniqueKeys: false });
  keepFirstError(composer);
  const [document = new Document(), second] = composer.compose(tokensOf(text, lines), true, text.length);
  const [error] = document.errors;
  if (error) throw new YamlFault(lineAt(error.pos[0]), error.message.slice(0, 200));
  if (second && !/^(?:---|\.\.\.)$/.test(text.slice(second.range[0]).trim()))
    throw new YamlFault(lineAt(second.range[0]), "it holds several YAML documents", "keep one document in each file");
  settle(document, lineAt);
  return { document, lineAt };
}

/** As `parseYaml`, with the file and line in the message of a `UsageError`. */
export function parseYamlFile(text: string, file: string, options?: YamlOptions): ParsedYaml {
  try {
    return parseYaml(text, options);
  } catch (fault) {
    if (!(fault instanceof YamlFault)) throw fault;
    const { line, message, remedy = 'correct the YAML, quoting any value with ": " or "*" in it' } = fault;
    throw new UsageError(`${file}:${line}: ${message}; ${remedy}`);
  }
}

/** Stops at the token that passes a limit, before the tree that holds it has been built. */
function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const refuse = (message: string, remedy = SIMPLIFY) => new YamlFault(lines.lineStarts.length, message, remedy);
  let [tokens, values, quoted] = [0, 0, 0];
  lines.addNewLine(0);
  for (const token of new Lexer().lex(text)) {
    const isQuoted = token[0] === '"' || token[0] === "'";
    if (token !== CST.SCALAR && ++tokens > MOST_TOKENS)
      throw refuse(`it has more YAML tokens than the limit of ${MOST_TOKENS}`);
    const isValue = isQuoted || token === CST.SCALAR || token === "[" || token === "{" || token[0] === "*";
    if (isValue && ++values > INPUT_LIMITS.values) throw refuse(tooManyValues(INPUT_LIMITS.values));
    if (token[0] === '"') quoted += token.length;
    if (quoted > MOST_QUOTED)
      throw refuse(`it has more text in double quotes than the limit of ${MOST_QUOTED / 2 ** 20} MiB`);
    for (const finished of parser.next(token)) {
      yield finished;
      if (finished.type === "error") return;
    }
    // The document and the value that is being read are on the stack too.
    if (parser.stack.length > INPUT_LIMITS.depth + 2) throw refuse(TOO_DEEP);
  }
  yield* parser.end();
}

/** The library makes an `Error`, stack and all, for every token or escape that is out of place, and has no option against it. */
function keepFirstError(composer: Composer): void {
  type OnError = (source: unknown, code: string, message: string, isWarning?: boolean) => void;
  const report: OnError = Reflect.get(composer, "onError");
  let hasErred = false;
  const onError: OnError = (source, code, message, isWarning) => {
    if (hasErred || isWarning) return;
    hasErred = true;
    report(source, code, message);
  };
  Reflect.set(composer, "onError", onError);
}
