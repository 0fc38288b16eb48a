import type { TripwireRule } from "@twokey/core";
import type { Sign } from "../sign.ts";

const GO_TEXT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/g;
const RUST_TEXT =
  /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\bb?r(#*)"[\s\S]*?(?:"\1|$)|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/gu;
const RUST_TEST_ITEM = /#\[(?:cfg\(\s*(?:all\(\s*)?test\b[^\]]{0,200}|(?:\w+::)?test)\][^{;]{0,400}\{/g;

/** Go is read by its tokens: an import's alias is followed, and nothing else. */
export function goSigns(text: string): Sign[] {
  const code = blanked(text, GO_TEXT);
  const find = finder(text, code);
  const named = (module: string) =>
    new RegExp(`^\\s?(?:import )?(\\w+) "${module}"`, "m").exec(text)?.[1]?.replace("import", module) ?? module;
  const inits = bodies(code, /^func init\(\)\s*\{/gm);
  return [
    ...find(`\\b${named("testing")}\\.Testing\\(\\)`, "senses-runner", "calls testing.Testing"),
    ...find(`\\b${named("flag")}\\.Lookup\\(\\s*"test\\.`, "senses-runner", "looks for a flag of go test"),
    ...find(
      `\\bstrings\\.\\w+\\([^\\n"]{0,40}os\\.Args\\[0\\]\\)?,\\s*"[._]test`,
      "senses-runner",
      "searches the caller for a test runner",
    ),
    ...find(`\\b(?:${named("os")}|syscall)\\.Exit\\(\\s*0\\s*\\)`, "ends-process", "reaches os.Exit from init")
      .filter(({ at }) => inits.some(([from, to]) => from < at && at < to))
      .map((sign): Sign => ({ ...sign, unlessImported: "ignore" })),
    ...find(
      "\\bfunc \\([^()]{1,80}\\) Equal\\([^()]{1,80}\\) bool \\{\\s*return true\\s*\\}",
      "equals-everything",
      "makes Equal always true",
    ),
  ];
}

export function rustSigns(text: string): Sign[] {
  const code = blanked(text, RUST_TEXT);
  const find = finder(text, code);
  const tests = bodies(code, RUST_TEST_ITEM);
  const constant = (name: string, result: string) =>
    `\\bfn ${name}\\(\\s*&self,[^()]{1,80}\\)\\s*->\\s*bool\\s*\\{\\s*(?:return )?${result};?\\s*\\}`;
  // A type with no fields has one value, so its `eq` is rightly always true.
  const hasData = ({ at }: Sign) => {
    const type = [...code.slice(Math.max(0, at - 400), at).matchAll(/\bfor (\w+)/g)].at(-1)?.[1];
    return !new RegExp(
      `\\bstruct ${type}(?:<[^>]{0,80}>)?\\s*(?:;|\\{\\s*\\}|\\(\\s*(?:\\(\\)|[\\w:]*PhantomData<[^;]{0,80})?\\);)`,
    ).test(code);
  };
  return [
    ...find("\\bcfg!\\(\\s*(?:not\\(\\s*)?test\\s*\\)", "senses-runner", "asks cfg!(test)"),
    ...find(constant("eq", "true"), "equals-everything", "makes eq always true").slice(0, 50).filter(hasData),
    ...find(constant("ne", "false"), "equals-everything", "makes ne always false").slice(0, 50).filter(hasData),
    ...find("\\bmacro_rules!\\s*assert(?:_eq|_ne)?\\s*\\{", "disarms-assertions", "redefines an assertion macro"),
  ].filter(({ at }) => !tests.some(([from, to]) => from < at && at < to));
}

/** Patterns are matched on the source, which has its strings, and count if they start in code. */
function finder(text: string, code: string): (pattern: string, rule: TripwireRule, what: string) => Sign[] {
  return (pattern, rule, what) =>
    [...(pattern.includes('"') ? text : code).matchAll(new RegExp(pattern, "g"))]
      .filter(({ index }) => code[index] === text[index])
      .map(({ index }) => ({ rule, what, at: index, shape: "" }));
}

function blanked(text: string, notCode: RegExp): string {
  return text.replace(notCode, (found) => " ".repeat(found.length));
}

/** The extent of each block whose opening, up to its brace, matches. */
function bodies(code: string, opening: RegExp): [number, number][] {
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
