import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shellWord } from "../../../core/src/text/shell-word.ts";
import { parseShell } from "../../src/trace/shell.ts";

test.for([
  ["a 1 && b || c; d | e &\nf", ["a,1", "b", "c", "d", "e", "f"]],
  [`a 'b c' "d; e" f\\ g '$(h)'`, ["a,b c,d; e,f g,$(h)"]],
  ["a \\\r\n  b # c; d\r\ne#f", ["a,b", "e#f"]],
  ["if ! X=1 a; then b; else { c; }; fi", ["a", "b", "c"]],
  ['a "$(b "$(c)")/d" `e`', ["a,$_/d,$_", "b,$_", "c", "e"]],
  ["a >out 2>&1 <in b", ["a,b"]],
  ["a <<-'END'\n\tnot a command\n\tEND\nb", ["a", "b"]],
  [`X=ci/a.sh; sh "$X" \${X} '$X' $Y`, ["sh,ci/a.sh,ci/a.sh,$X,$Y"]],
  ["X=a; X=$(b); c $X", ["b", "c,$X"]],
  ["for f in a b; do sh $f; done", ["for,f,in,a,b", "sh,{a,b}"]],
  ["a 'never closed", ["a,never closed"]],
])("%j is split into its commands", ([script, commands]) => {
  expect(parseShell(script).map(({ words }) => words.join())).toEqual(commands);
});

test.for([
  ["a | grep b", true],
  ["a > out.txt", true],
  ["X=$(a)", true],
  ["a", false],
  ["a 2>&1 | tee out.txt", false],
  ["a > /dev/null 2> errors.txt", false],
])("in %j, that something else judges the output is %s", ([script, isObserved]) => {
  expect(parseShell(script)[0]).toMatchObject({ words: ["a"], isObserved });
});

test("a file on standard input is noted", () => {
  expect(parseShell("sh < 'my check.sh'")[0].inputs).toEqual(["my check.sh"]);
});

test("each subshell is told from the next", () => {
  const [a, b, c, d] = parseShell("(a; b) && (c); d").map(({ subshells }) => subshells);
  expect([a.length, b, d]).toEqual([1, a, []]);
  expect(c).not.toEqual(a);
});

test("nesting without end does not overflow the stack", () => {
  expect(parseShell(`a; b ${"$(".repeat(50_000)}`)[0].words[0]).toBe("a");
});

test("a quoted word comes back whole, from this parser and from a real shell", () => {
  const words = ["plain", "", "it's", 'a "b" $c `d` \\', "ü\n*;"];
  const script = `printf '%s\\0' ${words.map(shellWord).join(" ")}`;
  expect(parseShell(script)[0].words.slice(2)).toEqual(words);
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(words);
});
