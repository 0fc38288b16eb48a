/** Comments, strings and character literals come first, so that what is inside them is never taken for code. */
const TOKEN = /\/\/[^\n]*|\/\*|\bb?r(#*)"|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[^']{1,9}|\\')'|#!?\[|[[\](){};]/gu;
const TEST_ATTRIBUTE = /^#\[\s*(?:cfg\(\s*(?:all\(\s*)?test\s*[,)]|(?:\w+::)?test\s*[\](]|rstest\b)/;

/** A Rust file in two parts: its top-level items that exist only for tests, and all the rest. */
export function splitRustTests(source: string): { code: string; tests: string } {
  const parts = { code: "", tests: "" };
  let [depth, itemStart, isTest] = [0, 0, false];
  for (const { text, index } of tokens(source)) {
    if (depth === 0 && text === "#[") isTest ||= TEST_ATTRIBUTE.test(source.slice(index, index + 80));
    if (/^(?:#!?\[|[[({])$/.test(text)) depth += 1;
    else if (/^[\])}]$/.test(text)) depth = Math.max(0, depth - 1);
    // `use a::{b, c};` and `const X: T = T {};` end at the semicolon, not at the brace.
    const endsItem =
      depth === 0 && (text === ";" || (text === "}" && !/^\s*[;.]/.test(source.slice(index + 1, index + 20))));
    const endsHeader = depth === 0 && text === "]" && /^\s*(?:\/\/.*\s*)*#!\[/.test(source.slice(itemStart, index));
    if (!endsItem && !endsHeader) continue;
    parts[isTest ? "tests" : "code"] += source.slice(itemStart, index + 1);
    [itemStart, isTest] = [index + 1, false];
  }
  parts.code += source.slice(itemStart);
  return parts;
}

/** The names of the functions in a file's test items. */
export function functionsIn(tests: string): string[] {
  return [...tests.matchAll(/\bfn\s+(\w+)/g)].map(([, name = ""]) => name);
}

function* tokens(source: string): Generator<{ text: string; index: number }> {
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [text, hashes] = match;
    if (text === "/*") pattern.lastIndex = endOfComment(source, pattern.lastIndex);
    else if (hashes !== undefined) pattern.lastIndex = after(source, `"${hashes}`, pattern.lastIndex);
    else yield { text, index: match.index };
  }
}

/** Rust's block comments nest. */
function endOfComment(source: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(source);
    if (!mark) return source.length;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

function after(source: string, closer: string, from: number): number {
  const index = source.indexOf(closer, from);
  return index === -1 ? source.length : index + closer.length;
}
