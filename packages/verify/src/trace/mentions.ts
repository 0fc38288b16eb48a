import path from "node:path";
import { invocationOf, isTestCode } from "@twokey/ecosystems/internal";
import picomatch from "picomatch";
import type { TreeFiles } from "../tree-files.ts";
import {
  isCheckSupport,
  isDoubtfulName,
  isExpectation,
  isExpectationFolder,
  isOnlyForChecking,
  isSubjectOf,
} from "./names.ts";
import type { ShellCommand } from "./shell.ts";

const QUOTED_PATH = /["'`]([\w./<>-]{1,200})["'`]|^(?:from|import) ([\w.]{1,200})/gm;
/** These pass judgement on the files that they are given, whatever those are called. */
const INSPECTOR = /^(?:[ef]?grep|rg|test|\[\[?|wc|ls|eslint|prettier|biome|ruff|mypy|shellcheck|markdownlint)$/;
/** These run, compile or gather the files that they are given. So may a program that is named by a variable. */
const EVALUATOR = /^(?:[gm]?awk|jq|sqlite3|psql|g?cc|[cg]\+\+|clang(?:\+\+)?|rustc|javac?|find|\$.*)$/;
const COMPARER = /^(?:[ef]?grep|diff|cmp)$/;
const MODULE = /\.(?:[cm]?[jt]s|py|rb|sh)$/;
const MOST_SUBJECTS = 20;

/** The files that serve a check script or a runner's configuration, among those that its text refers to. */
export async function supportFilesOf(file: string, files: TreeFiles): Promise<string[]> {
  const mentioned = await mentionedIn(file, files);
  const support = mentioned.filter((name) => isCheckSupport(name) && !isSubjectOf(name, file));
  const subjects = mentioned.filter((name) => !support.includes(name) && MODULE.test(name)).slice(0, MOST_SUBJECTS);
  // A test has to judge something, and what that loads is judged with it.
  if (subjects.length === 0) return isTestCode(file) ? support.filter((name) => !isDoubtfulName(name)) : support;
  const loaded = (await Promise.all(subjects.map((subject) => mentionedIn(subject, files)))).flat();
  return support.filter((name) => !loaded.includes(name) || isOnlyForChecking(name) || isExpectation(name));
}

async function mentionedIn(file: string, files: TreeFiles): Promise<string[]> {
  const mentions = [...((await files.read(file)) ?? "").matchAll(QUOTED_PATH)];
  const names = mentions.map(([, quoted, module = ""]) => quoted ?? `${module.replaceAll(".", "/")}.py`);
  return [...new Set(filesNamed(names, file, files))];
}

/** The files that these names may mean, when they are written in the file `from`. */
export function filesNamed(names: readonly string[], from: string, files: TreeFiles): string[] {
  return names
    .map((name) => name.replace("<rootDir>", "."))
    .flatMap((name) => [path.posix.join(path.posix.dirname(from), name), path.posix.normalize(name)])
    .flatMap((name) => ["", ".js", ".ts", ".rb"].map((extension) => name + extension))
    .filter((name) => files.has(name));
}

/** The expected output and the checking code among a command's arguments. `resolve` turns a word into a path. */
export function judgesAmong(
  { words, inputs }: ShellCommand,
  files: TreeFiles,
  resolve: (word: string) => string | undefined,
): string[] {
  const program = path.posix.basename(invocationOf(words).programs.at(-1) ?? "");
  const args = words.slice(1);
  const given = INSPECTOR.test(program)
    ? args.filter((_, index) => /grep.* -\w*f$/.test(`${program} ${words[index]}`))
    : args;
  const evaluates = EVALUATOR.test(program) || (program === "go" && args[0] === "run");
  return [...given, ...inputs].flatMap((word) => {
    const named = word.replace(/\/[^/]*\*.*/, "");
    const target = resolve(named);
    if (!target) return [];
    // `cases/*.in` is of no use without what lies beside it.
    const isWhole = isExpectationFolder(target) || (named !== word && /(?:^|\/)cases$/.test(target));
    if (isExpectation(target)) return isWhole ? filesAt(target, files) : filesMatching(target, files);
    return evaluates && isOnlyForChecking(target) ? [...filesAt(target, files), ...sourcesOf(target, files)] : [];
  });
}

/** Whether a command inspects a file that the project lacks, and that the command before it has therefore made. */
export function readsProduct(
  command: ShellCommand | undefined,
  files: TreeFiles,
  resolve: (word: string) => string | undefined,
): boolean {
  const [program = "", ...args] = command?.words ?? [];
  const operands = args.filter((word) => !word.startsWith("-")).slice(program.endsWith("grep") ? 1 : 0);
  const isMade = (file = "") => file !== "" && filesAt(file, files).length === 0;
  return COMPARER.test(program) && operands.some((word) => isMade(resolve(word)));
}

/** What a compiler makes a program or an object file from. */
export function sourcesOf(built: string, files: TreeFiles): string[] {
  return [".c", ".cc", ".cpp"]
    .map((extension) => built.replace(/\.o$/, "") + extension)
    .filter((file) => files.has(file));
}

export function filesMatching(pattern: string, files: TreeFiles): string[] {
  if (files.has(pattern)) return [pattern];
  if (!/[*?{]/.test(pattern)) return [];
  const isMatch = picomatch(pattern);
  return files.paths.filter((file) => isMatch(file));
}

function filesAt(target: string, files: TreeFiles): string[] {
  return [...filesMatching(target, files), ...files.paths.filter((file) => file.startsWith(`${target}/`))];
}
