import { hasSlot } from "../slots.ts";
import { ARITHMETIC, asCode, type Limit, type Occurrence, restrict, type Word } from "./positions.ts";

// Which words of a simple command are read as more than text, by the shell or by the program that gets them.

const ASSIGNMENT = /^([A-Za-z_]\w*)(\[.*\])?\+?=/s;
const WRAPPER = /^(?:command|builtin|exec|env|sudo|doas|nohup|nice|timeout|xargs|stdbuf|setsid|npx|busybox)$/;
const SHELL = /^(?:(?:ba|da|z|k|a|c|tc|fi)?sh|su|runuser|flock|script)$/;
const INTERPRETER = /^(?:node(?:js)?|deno|bun|tsx|python[\d.]*|perl|ruby|php|lua|Rscript|osascript|pwsh|psql|mysql)$/;
const RUNS_ALL = /^(?:eval|trap|alias|ssh|watch|parallel|source|\.|compgen|complete|bind|tmux|sqlite3)$/;
const TAKES_NAMES = /^(?:read|unset|mapfile|readarray|getopts|wait)$/;
const DECLARES = /^(?:declare|typeset|local|export|readonly)$/;
const FILTER = /^(?:[gmn]?awk|g?sed|jq|yq)$/;
const CODE_FLAG = /^(?:-[A-Za-z]*[ceEpr]|--(?:eval|print|command|execute)|-Command|eval)$/;
const OPERANDS: Readonly<Record<string, number>> = {
  "-v": 1,
  "-F": 1,
  "--arg": 2,
  "--argjson": 2,
  "--rawfile": 2,
  "--slurpfile": 2,
};

export interface Variables {
  assign(name: string, occurrences: readonly Occurrence[]): void;
  limit(name: string, limit: Limit): void;
}

/** Limits the occurrences in a command's words. Returns a limit for its standard input, if it runs that. */
export function judgeCommand(words: readonly Word[], variables: Variables): Limit | undefined {
  let first = 0;
  let isWrapped = false;
  for (const word of words) {
    if (WRAPPER.test(programOf(word))) isWrapped = true;
    else if (isWrapped && word.text === "-S") return limitAll(words, "in a command line for `env -S`");
    else if (!assigns(word, variables) && !(isWrapped && /^[-\d]/.test(word.text))) break;
    first += 1;
  }
  const [command, ...rest] = words.slice(first);
  if (!command) return undefined;
  const name = programOf(command);
  restrict(command.direct, asCode("where the shell expects a command"));
  if (/^"?(?:\$\(|`)/.test(command.raw)) restrict(command.all, asCode("in what makes a command"));
  for (const { slot } of command.direct) if (slot) slot.isWord = false;
  if (hasSlot(name)) return limitAll(rest, "after a command that is itself a parameter");
  if (RUNS_ALL.test(name)) return limitAll(rest, `in code for \`${name}\``);
  if (name === "let") for (const word of rest) judgeArithmetic(word, variables);
  if (TAKES_NAMES.test(name)) limitAll(rest, "where the shell expects a variable's name");
  if (DECLARES.test(name)) judgeDeclaration(rest, variables);
  if (name === "printf") judgePrintf(rest);
  if (name === "test" || name === "[") judgeTest(rest);
  return /^(?:echo|printf|grep|test|\[)$/.test(name) ? undefined : judgePrograms([command, ...rest]);
}

/** The words between `[[` and `]]`. */
export function judgeCondition(words: readonly Word[], variables: Variables): void {
  judgeTest(words);
  for (const [index, { raw, direct }] of words.entries()) {
    for (const { slot } of direct) if (slot) Object.assign(slot, { needsQuotes: true, isWord: false });
    if (!/^-(?:eq|ne|lt|le|gt|ge)$/.test(raw)) continue;
    for (const side of [words[index - 1], words[index + 1]]) if (side) judgeArithmetic(side, variables);
  }
}

function judgeArithmetic({ direct, text }: Word, variables: Variables): void {
  restrict(direct, ARITHMETIC);
  for (const [name] of text.matchAll(/(?<![\w\ufdd0])[A-Za-z_]\w*/g)) variables.limit(name, ARITHMETIC);
}

function assigns({ raw, direct }: Word, variables: Variables): boolean {
  const name = ASSIGNMENT.exec(raw)?.[1];
  if (name !== undefined) variables.assign(name, direct);
  return name !== undefined;
}

function judgeDeclaration(words: readonly Word[], variables: Variables): void {
  const flags = words.flatMap(({ text }) => (text.startsWith("-") ? text : [])).join("");
  for (const word of words) {
    if (flags.includes("i")) judgeArithmetic(word, variables);
    const isArray = /^\w+\+?=\(/.test(word.raw);
    if (!assigns({ ...word, raw: word.text }, variables) || (/[aAn]/.test(flags) && !isArray))
      restrict(word.all, asCode("in a declaration that the shell reads twice"));
  }
}

function judgePrintf(words: readonly Word[]): void {
  const named = words[0]?.text === "-v" ? 2 : 0;
  judgeTest(words.slice(0, named));
  const format = words[words[named]?.text === "--" ? named + 1 : named];
  restrict(format?.direct ?? [], { rule: "format", where: "in the format of `printf`" });
}

function judgeTest(words: readonly Word[]): void {
  for (const [index, { text }] of words.entries()) {
    if (text === "-v") restrict(words[index + 1]?.all ?? [], asCode("where the shell expects a variable's name"));
  }
}

/** An interpreter may be any word, as after `find -exec` or `docker run`. */
function judgePrograms(words: readonly Word[]): Limit | undefined {
  let input: Limit | undefined;
  for (let at = 0; at < words.length; at += 1) {
    const name = programOf(words[at]);
    if (name === "ssh") return limitAll(words.slice(at), "in code for `ssh`");
    const limit = asCode(`in code for \`${name}\``);
    const isUnknown = at === 0 && name.startsWith("$");
    if (FILTER.test(name)) at = judgeFilter(words, at + 1, limit);
    if (!SHELL.test(name) && !INTERPRETER.test(name) && !isUnknown) continue;
    const flag = SHELL.test(name) ? /^(?:-[A-Za-z]*c[A-Za-z]*|--command)$/ : CODE_FLAG;
    let hasProgram = isUnknown;
    let awaitsCode = false;
    for (at += 1; at < words.length; at += 1) {
      const { text, all } = words[at] as Word;
      const isOption = text.startsWith("-");
      if (isOption || awaitsCode) restrict(all, limit);
      if (text === "-s" || text === "-") return limit;
      if (flag.test(text)) awaitsCode = true;
      else if (!isOption && !/^[-+][A-Za-z]*o$/.test(words[at - 1]?.text ?? "")) {
        // What follows a script is the script's own arguments.
        const isDone = awaitsCode ? SHELL.test(name) : /[./]/.test(text);
        hasProgram ||= awaitsCode || (isDone && text !== "/dev/stdin") || words[at - 1]?.text === "-m";
        if (/^<\(/.test(words[at]?.raw ?? "")) restrict(all, limit);
        awaitsCode = false;
        if (isDone) break;
      }
    }
    if (!hasProgram) input = limit;
  }
  return input;
}

/** The program of awk, sed or jq is its first operand, or follows `-e`. Returns the last word that was looked at. */
function judgeFilter(words: readonly Word[], start: number, limit: Limit): number {
  let hasProgram = false;
  let at = start;
  for (; at < words.length; at += 1) {
    const { text, all } = words[at] as Word;
    if (SHELL.test(text)) break;
    if (Object.hasOwn(OPERANDS, text)) at += OPERANDS[text] ?? 0;
    else if (text === "-f") hasProgram = true;
    else if (text.startsWith("--expression=")) restrict(all, limit);
    else if (text !== "" && !text.startsWith("-")) {
      if (!hasProgram || /^-[A-Za-z]*e$/.test(words[at - 1]?.text ?? "")) restrict(all, limit);
      hasProgram = true;
    }
  }
  return at - 1;
}

function limitAll(words: readonly Word[], where: string): Limit {
  const limit = asCode(where);
  for (const { all } of words) restrict(all, limit);
  return limit;
}

function programOf(word: Word | undefined): string {
  return word?.text.slice(word.text.lastIndexOf("/") + 1) ?? "";
}
