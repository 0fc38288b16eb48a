import { blanked, bodies, finder } from "../tripwires/by-pattern.ts";
import type { Sign } from "../tripwires/sign.ts";

const RUST_TEXT =
  /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\bb?r(#*)"[\s\S]*?(?:"\1|$)|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/gu;

const RUST_TEST_ITEM = /#\[(?:cfg\(\s*(?:all\(\s*)?test\b[^\]]{0,200}|(?:\w+::)?test)\][^{;]{0,400}\{/g;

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
