/** Comments, strings and character literals come first, so that what is inside them is never taken for code. */
const TOKEN = /\/\/[^\n]*|\/\*|\bb?r(#*)"|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[^']{1,9}|\\')'|#!?\[|[[\](){};]/gu;
const TEST_ATTRIBUTE = /^#\[\s*(?:cfg\(\s*(?:all\(\s*)?test\s*[,)]|(?:\w+::)?test\s*[\](]|rstest\b)/;
const MODULE = /^(?:\s|\/\/[^\n]*\n|#\[[^\]]*\])*(?:pub(?:\([\w :]+\))?\s+)?mod\s+(\w+)\s*\{/;
const DECLARATION = /(?:^|[\s\]])(mod|use)\s+([\w:{},*\s]+);$/;

interface Item {
  text: string;
  isTest: boolean;
  /** For `mod name { body }`. */
  module?: { name: string; opening: string; body: string };
}

/** A Rust file in two parts: its items that exist only for tests, in whichever module, and all the rest. */
export function splitRustTests(source: string): { code: string; tests: string } {
  const parts = { code: "", tests: "" };
  for (const { text, isTest, module } of itemsIn(source)) {
    const inner = module && splitRustTests(module.body);
    if (isTest) parts.tests += text;
    else parts.code += inner ? `${module.opening}${inner.code}}` : text;
    parts.tests += inner?.tests ?? "";
  }
  return parts;
}

/** The code of `delivered` with the test items of `sealed`, each in the module that it came from. */
export function withRustTests(delivered: string, sealed: string): string {
  const before = itemsIn(sealed);
  const bodies = new Map(before.flatMap(({ module }) => (module ? [[module.name, module.body]] : [])));
  let code = "";
  for (const { text, isTest, module } of itemsIn(delivered)) {
    if (module) code += `${module.opening}${withRustTests(module.body, bodies.get(module.name) ?? "")}}`;
    else if (!isTest) code += text;
    bodies.delete(module?.name ?? "");
  }
  // An import that only the tests still need is moved into their module, which is about to be replaced.
  const { code: kept, tests } = splitRustTests(delivered);
  for (const { text, isTest } of before) {
    const [, keyword, target] = declarationIn(text);
    const line = `use ${target};`;
    if (!isTest && keyword === "use" && tests.includes(line) && !kept.includes(line)) code += `\n#[cfg(test)]\n${line}`;
  }
  const own = before.map(({ text, isTest }) => (isTest ? text : "")).join("");
  // The tests of a module that is gone follow its code, which has become this file or this module.
  return `${code}\n${own || splitRustTests([...bodies.values()].join("\n")).tests}\n`;
}

/** The items that bring in another file as a module, by its name. */
export function fileModulesIn(source: string): Map<string, string> {
  return new Map(
    itemsIn(source).flatMap(({ text, isTest }) => {
      const [, keyword, name = ""] = declarationIn(text);
      return keyword === "mod" && !isTest ? [[name, text.replace(/^\s*\/\/!.*$/gm, "")]] : [];
    }),
  );
}

function declarationIn(item: string): readonly string[] {
  return DECLARATION.exec(item.replace(/\/\/.*/g, "")) ?? [];
}

function itemsIn(source: string): Item[] {
  const items: Item[] = [];
  let [depth, itemStart, isTest] = [0, 0, false];
  for (const { text, index } of tokens(source)) {
    if (depth === 0 && text === "#[") isTest ||= TEST_ATTRIBUTE.test(source.slice(index, index + 80));
    if (/^(?:#!?\[|[[({])$/.test(text)) depth += 1;
    else if (/^[\])}]$/.test(text)) depth = Math.max(0, depth - 1);
    // `use a::{b, c};` and `const X: T = T {};` end at the semicolon, not at the brace.
    const endsItem =
      depth === 0 && (text === ";" || (text === "}" && !/^\s*[;.]/.test(source.slice(index + 1, index + 20))));
    const endsHeader = depth === 0 && text === "]" && /^(?:\s|\/\/.*\r?\n)*#!\[/.test(source.slice(itemStart, index));
    if (!endsItem && !endsHeader) continue;
    items.push(toItem(source.slice(itemStart, index + 1), isTest));
    [itemStart, isTest] = [index + 1, false];
  }
  return [...items, { text: source.slice(itemStart), isTest: false }];
}

function toItem(text: string, isTest: boolean): Item {
  const [opening, name] = (!isTest && text.endsWith("}") && MODULE.exec(text)) || [];
  return {
    text,
    isTest,
    module: opening && name ? { name, opening, body: text.slice(opening.length, -1) } : undefined,
  };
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

export const RUST_TEST_MARKS = ["#[cfg(test)]", "#[test]", "::test]"];
