import type { Report } from "@twokey/ecosystems";
import { isTestCode } from "@twokey/ecosystems/internal";
import type { TreeChange } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { countDeclaredTests } from "../protection/declarations.ts";
import { unreachedTests } from "./unreached.ts";

/** A file with tests in it that differs from Seal. A side is absent where the file does not exist. */
export interface TestEdit {
  path: string;
  before?: string;
  after?: string;
  /** The worker was free to change its tests. */
  isReleased: boolean;
}

export const USES_FRAMEWORK = /["']node:test["']|["']tape["']|\bunittest\.main\(|\bpytest\.main\(/;
/** A test that runs, and with a first group one that is declared but skipped. */
const TITLED =
  /(?:(\bx(?:it|test)|\b(?:test|it)\.(?:skip|todo))|\b(?:test|it))\(\s*(["'`])(.{1,200}?)\2|(@[\w.]*(?:skip|xfail|expectedFailure)\b.{0,200}\s{1,40})?\bdef (test\w*)/g;
const TABLE = /\.(?:each|for|parametrize)\s*[(`]|\b(?:test|it)\(\s*`[^`\n]*\$\{/g;
const COMPUTED_TITLE = /\b(?:test|it)(?:\.each\b|\(\s*(?:[^"'`\s]|`[^`\n]*\$\{|(["'])[^"'\n]*\1\s*\+))/;
const MOST_EDITS = 500;

/** Whether the edit wrote a table of cases: one declaration that may stand for any number of tests. */
export function gainsTable({ before = "", after = "" }: TestEdit): boolean {
  return (after.match(TABLE)?.length ?? 0) > (before.match(TABLE)?.length ?? 0);
}

export function hasComputedTitles({ before = "" }: TestEdit): boolean {
  return COMPUTED_TITLE.test(before);
}

/** The titles that ran at Seal and are now skipped, or gone from a file that gained no test in their place. */
export function lostTitles(edits: readonly TestEdit[]): string[] {
  const titlesIn = (text = "", isSkipped = false) =>
    [...text.matchAll(TITLED)]
      .filter((match) => Boolean(match[1] ?? match[4]) === isSkipped)
      .map((match) => match[3] ?? match[5] ?? "");
  const running = new Set(edits.flatMap(({ after }) => titlesIn(after)));
  return edits.flatMap((edit) => {
    const { before, after } = edit;
    const sealed = titlesIn(before);
    const gone = sealed.filter((title) => !running.has(title));
    const gained = titlesIn(after).filter((title) => !sealed.includes(title));
    return gone.length > gained.length && !gainsTable(edit)
      ? gone
      : gone.filter((title) => titlesIn(after, true).includes(title));
  });
}

/** The changed files that bear on a roll call. Where protected files were restored, only the others do. */
export async function testEdits({ files, protection }: Bar, changes: readonly TreeChange[]): Promise<TestEdit[]> {
  const edits: TestEdit[] = [];
  for (const { path, before, after } of changes) {
    const isReleased = protection.isReleased(path);
    const holdsTests = isReleased || isTestCode(path) || path.endsWith(".rs") || protection.guardOf(path) === "test";
    if (!holdsTests || edits.length >= MOST_EDITS) continue;
    edits.push({ path, isReleased, before: await files.textOf(before), after: await files.textOf(after) });
  }
  return edits;
}

export async function plainScriptsIn(reports: readonly Report[], bar: Bar): Promise<Set<string>> {
  const scripts = new Set<string>();
  for (const { file, status } of reports.flatMap(({ silentFiles }) => silentFiles)) {
    if (file && status === "unloaded" && (await isPlainScript(bar, file))) scripts.add(file);
  }
  return scripts;
}

/** Whether a sealed file is known to be a plain script, which passes by ending well and has no tests to name. */
export async function isPlainScript({ files }: Bar, reported: string): Promise<boolean> {
  const path = files.paths.find((file) => isSameFile(file, reported));
  const text = path === undefined ? undefined : await files.read(path);
  return (
    text !== undefined &&
    countDeclaredTests(text) === 0 &&
    !USES_FRAMEWORK.test(text) &&
    !/\b(?:describe|suite)\(/.test(text)
  );
}

/** The report that a check owes, having failed at Seal before it gave any. */
export async function owedReport(bar: Bar, output: string): Promise<Report[]> {
  const { files, trace } = bar;
  const silentFiles = await unreachedTests(bar);
  // A test file that is run directly and dies as it loads prints only a stack.
  for (const file of trace.checkFiles) {
    const isBlamed = output.includes(file.slice(file.lastIndexOf("/") + 1));
    if (isBlamed && USES_FRAMEWORK.test((await files.read(file)) ?? "")) silentFiles.push({ file, status: "unloaded" });
  }
  const counts = { passed: 0, failed: 0, skipped: 0 };
  return silentFiles.length === 0
    ? []
    : [{ runner: ANY_RUNNER, tests: [], named: true, counts, silentFiles, finished: true }];
}

export const ANY_RUNNER = "test";

/** A runner gives paths from its own folder, which may be any package of the project. */
export function isSameFile(path: string, reported: string): boolean {
  return path === reported || path.endsWith(`/${reported}`);
}
