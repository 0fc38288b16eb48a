export interface Token {
  kind: "word" | "string" | "number" | "mark";
  /** A string's is its content, without quotes or escapes of quotes. */
  text: string;
  start: number;
  end: number;
  /** Whether it is the first on its line. */
  opensLine: boolean;
  /** For a bracket, the index of its partner. */
  partner?: number;
}

const WORD = /(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|(?<number>\d[\w.]*)|(?<mark>=>|[=!]==?|[<>:]=|&&|\|\||::|\S)/u;
const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;
const C_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;

/** What a comment and a string look like, by the file's extension. The last row is for every other language. */
const SYNTAXES: readonly [extension: RegExp, comment: RegExp, string: RegExp][] = [
  [
    /\.py$/,
    /#.*|\\\r?\n/,
    either(
      /[rbfuRBFU]{0,2}(?:"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$))/,
      new RegExp(`[rbfuRBFU]{0,2}(?:${QUOTED.source})`),
    ),
  ],
  [/\.(?:rb|(?:ba|z)?sh|bats|pl|t|exs?|r)$/i, /(?<!\$)#.*/, QUOTED],
  [
    /\.rs$/,
    C_COMMENT,
    /b?r(?<hashes>#{0,9})"[\s\S]*?(?:"\k<hashes>|$)|b?"(?:[^"\\]|\\[\s\S])*"|b?'(?:[^'\\]|\\[^']{1,9}|\\')'/,
  ],
  [/\.go$/, C_COMMENT, either(/`[^`]*`/, QUOTED)],
  [
    /\.[cm]?[jt]sx?$/,
    C_COMMENT,
    // A slash starts a regular expression wherever a value may start.
    either(
      /`(?:[^`\\]|\\[\s\S])*`/,
      QUOTED,
      /(?=\/)(?<=(?:[(,=:[!&|?{;]|=>|\breturn)\s{0,40})\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\/[a-z]*/,
    ),
  ],
  [/^/, C_COMMENT, either(/"""[\s\S]*?(?:"""|$)/, QUOTED)],
];

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/**
 * A file's tokens, without its comments. This is a survey that serves any language, and not a parser. Python's blocks
 * are given braces of no width, so that they read like everyone else's.
 */
export function tokensOf(file: string, source: string): Token[] {
  const [, comment = C_COMMENT, string = QUOTED] = SYNTAXES.find(([extension]) => extension.test(file)) ?? [];
  // An escaped quote opens no string. Otherwise each one in a string that never ends would be followed to that end.
  const pattern = new RegExp(`(?<comment>${comment.source})|(?<!\\\\)(?<string>${string.source})|${WORD.source}`, "gu");
  const tokens: Token[] = [];
  for (const { 0: text, index: start, groups = {} } of source.matchAll(pattern)) {
    const kind = (["word", "string", "number", "mark"] as const).find((name) => groups[name] !== undefined);
    if (!kind) continue;
    const last = tokens.at(-1);
    const opensLine = !last || /(?<!\\\r?)\n/.test(source.slice(last.end, start));
    tokens.push({ kind, text: kind === "string" ? contentOf(text) : text, start, end: start + text.length, opensLine });
  }
  return paired(file.endsWith(".py") ? withBraces(tokens, source) : tokens);
}

/** Whether a token is this word or mark, and not a string that spells it. */
export function is(token: Token | undefined, text: string | RegExp): boolean {
  if (!token || token.kind === "string") return false;
  return typeof text === "string" ? token.text === text : text.test(token.text);
}

/** The index after the token at `index`, and after all that it opens. */
export function skip(tokens: readonly Token[], index: number): number {
  return Math.max(index, tokens[index]?.partner ?? index) + 1;
}

const LAYOUT = /^(?:[;,(){}]|=>|function|const|let|var)$/;

/** Equal for two pieces of code that differ only as a formatter would make them. */
export function essenceOf(tokens: readonly Token[]): string {
  return tokens
    .filter((token) => !is(token, LAYOUT))
    .map(({ kind, text }) =>
      kind === "string" ? JSON.stringify(text) : kind === "number" ? text.replaceAll("_", "") : text,
    )
    .join(" ");
}

function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

function contentOf(literal: string): string {
  const [opening = "", quote = ""] = /^\w{0,2}(#*(?:"""|'''|["'`]))/.exec(literal) ?? [];
  return literal.slice(opening.length, literal.length - quote.length).replace(/\\(["'`])/g, "$1");
}

function paired(tokens: Token[]): Token[] {
  const open: [index: number, token: Token][] = [];
  for (const [index, token] of tokens.entries()) {
    if (is(token, /^[([{]$/)) open.push([index, token]);
    const [place, opener] = open.at(-1) ?? [];
    if (!opener || !is(token, CLOSERS[opener.text] ?? "")) continue;
    [opener.partner, token.partner] = [index, place];
    open.pop();
  }
  return tokens;
}

function withBraces(tokens: readonly Token[], source: string): Token[] {
  const result: Token[] = [];
  const indents = [0];
  const add = (text: string) => {
    const at = result.at(-1)?.end ?? 0;
    result.push({ kind: "mark", text, start: at, end: at, opensLine: false });
  };
  const closeTo = (indent: number) => {
    for (; indent < (indents.at(-1) ?? 0); indents.pop()) add("}");
  };
  let depth = 0;
  for (const token of tokens) {
    if (token.opensLine && depth === 0 && result.length > 0) {
      const indent = token.start - source.lastIndexOf("\n", token.start) - 1;
      const opensBlock = indent > (indents.at(-1) ?? 0);
      add(opensBlock ? "{" : ";");
      if (opensBlock) indents.push(indent);
      closeTo(indent);
    }
    if (is(token, /^[([{]$/)) depth += 1;
    if (is(token, /^[)\]}]$/)) depth = Math.max(0, depth - 1);
    result.push(token);
  }
  add(";");
  closeTo(0);
  return result;
}
