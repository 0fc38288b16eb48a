import fs from "node:fs";
import path from "node:path";
import type { Contract, RungResult } from "@twokey/core";
import { type Baseline, checksOf, type Objection, preservesBehaviour, subjectOf } from "@twokey/core/internal";
import { isTestPath } from "@twokey/ecosystems";
import { isTestCode, runnerConfiguration } from "@twokey/ecosystems/internal";
import type { Bar } from "../bar.ts";
import { traceOf } from "../outcomes/stops-early.ts";
import { isOnlyForChecking, isSourcePath } from "../trace/names.ts";
import { parseShell } from "../trace/shell.ts";

// What can be said against a draft without a model. `seed` is the person's part of it, which is not the author's to mend.

const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:i|install|ci|add|dlx)|(?:\S*python[\d.]* -m |uv )?pip3? install|(?:bundle|gem|cargo|go|apt|apt-get|brew|composer|poetry) install|uvx|bunx|pipx (?:run|install)|uv (?:add|tool run|run --with)|go (?:get|mod (?:download|tidy))|cargo fetch|git (?:clone|fetch|pull)|npx (?:-y|--yes|\S+@\S+))(?: |$)/;
const DOWNLOADS = /^(?:curl|wget) .*https?:\/\/(?!localhost|127\.|0\.0\.0\.0|\[::1\]|\$)/;
const ASKS_FOR_TESTS = /(?:\b|_)(?:tests?|specs?|coverage)(?:\b|_)/i;
const SUPPORTS_TESTS = /test|check|verif|help|util|fixture|support|mock|fake|harness|setup|config/i;
/** The worker would have to write the script that judges it. */
const NO_SUCH_TARGET =
  /Missing script|No rule to make target|no makefile found|npm (?:error|ERR!) enoent.*package\.json/;
const FILTER_FLAG =
  /\s(?:-[kgt]|--?skip|-run|--(?:test-(?:name|skip)-pattern|test-only|deselect|ignore(?:-glob)?|exclude|f?grep|invert|test(?:Name|PathIgnore)Patterns?|match))[= ]/;
const FILTER_SETTING =
  /\b(?:collect_ignore|pytest_collection_modifyitems|deselect|testPathIgnorePatterns|testNamePattern|grep)\b|["']?\b(?:ignore|exclude)["']?\s*[:=]|--ignore\b/;
const CANNOT_PARSE =
  /(?:SyntaxError|IndentationError)(?!.*(?:does not provide an export|Named export|JSON))|require is not defined in ES module|Cannot use import statement/;

/** Objections to a draft as it is written. */
export async function objectionsToText(bar: Bar, seed: Contract): Promise<Objection[]> {
  const { contract, files, project } = bar;
  const added = (contract.files ?? []).filter((file) => !seed.files?.some((own) => own.path === file.path));
  const commands = [
    ...contract.checks.flatMap((check) => ("run" in check && !isSeeded(subjectOf(check), seed) ? check.run : [])),
    ...[contract.build === seed.build ? undefined : contract.build, contract.holdout?.run].flatMap((run) => run ?? []),
    ...added
      .filter(({ path: file, content }) => file.endsWith(".sh") || /^#!.*sh\b/.test(content))
      .map(({ content }) => content),
  ];
  const declared = `${contract.setup ?? ""} ${(await files.read(path.posix.join(project.folder, "package.json"))) ?? ""}`;
  const isAtHand = (tool: string) =>
    declared.includes(tool) ||
    [project.folder, ""].some((folder) => fs.existsSync(path.join(project.root, folder, "node_modules/.bin", tool)));
  const fetching = commands.flatMap(parseShell).flatMap(({ words }) => {
    const command = words.join(" ");
    const tool = /^npx ([^-\s]\S*)/.exec(command)?.[1];
    return INSTALLS.test(command) || DOWNLOADS.test(command) || (tool !== undefined && !isAtHand(tool))
      ? [command]
      : [];
  });
  const sources = added.map((file) => file.path).filter((file) => isSolution(file, bar));
  const absent = absentTests(bar, commands);
  return [
    ...fetching.map((command): Objection => ({ code: "fetches", command })),
    ...(await filters(bar, seed)).map((where): Objection => ({ code: "filters-tests", where })),
    ...(sources.length > 0 ? [{ code: "not-only-checks" as const, paths: sources }] : []),
    ...absent.map(
      (file): Objection => ({
        code: "invalid",
        detail: `a check runs ${file}, which is not among the files, so the worker would write its own test`,
      }),
    ),
  ];
}

/** The commands and new settings with which an author leaves out tests of the project's, unless another check runs them all. */
async function filters(bar: Bar, seed: Contract): Promise<string[]> {
  const { contract, files, project, protection } = bar;
  const added = (contract.files ?? []).filter((file) => !seed.files?.some((own) => own.path === file.path));
  const ownPaths = added.map((file) => path.posix.join(project.folder, file.path));
  if (!protection.hasTests || !files.paths.some((file) => isTestCode(file) && !ownPaths.includes(file))) return [];
  const settings = added.filter(
    ({ path: file, content }) => runnerConfiguration(new Set())(file) && FILTER_SETTING.test(content),
  );
  const filtering: string[] = [];
  let runsAll = false;
  for (const { run } of checksOf(contract, "command")) {
    const { steps } = await traceOf(bar, run);
    const runners = steps.filter(({ isRunner }) => isRunner).map(({ words }) => words.join(" "));
    const namesOwnFile = (text: string) => added.some((file) => text.includes(path.posix.parse(file.path).name));
    const written = [run, ...added.filter((file) => run.includes(file.path)).map(({ content }) => content)].join(" ");
    if (!isSeeded(run, seed) && FILTER_FLAG.test(written) && runners.some((text) => !namesOwnFile(text)))
      filtering.push(run);
    else runsAll ||= runners.some((text) => !namesOwnFile(text));
  }
  return [...settings.map((file) => file.path), ...(runsAll ? [] : filtering)];
}

/** Source, or a module beside the tests that the goal's code would have to go in. */
function isSolution(file: string, { contract, project, trace }: Bar): boolean {
  if (isTestPath(file)) return false;
  if (isSourcePath(file)) return true;
  const name = /^([\w-]+)\.(?:py|[cm]?[jt]s)$/.exec(file)?.[1];
  if (!name || SUPPORTS_TESTS.test(name) || trace.checkFiles.has(path.posix.join(project.folder, file))) return false;
  const imported = new RegExp(`^\\s*(?:from|import) ${name}\\b|["']\\.\\.?/${name}(?:\\.\\w+)?["']`, "m");
  return (contract.files ?? []).some(({ content }) => imported.test(content));
}

/** The tests that these commands name and that nobody has written, unless writing tests is the goal. */
function absentTests({ contract, project, trace }: Bar, commands: readonly string[]): string[] {
  if (ASKS_FOR_TESTS.test(contract.goal)) return [];
  const words = commands.flatMap(parseShell).flatMap((command) => command.words.map(path.posix.normalize));
  return [...trace.awaited]
    .map((file) => path.posix.relative(project.folder || ".", file))
    .filter((file) => (isTestCode(file) || isOnlyForChecking(file)) && words.includes(file))
    .filter((file) => !contract.goal.includes(path.posix.basename(file)))
    .filter((file) => !contract.holdout?.files.some((held) => held.path === file));
}

/** Objections to what a draft's checks did on the start tree. With `mustBeRed`, no goal excuses a green one. */
export function objectionsToResult(
  contract: Contract,
  seed: Contract,
  { rungs }: Baseline,
  { mustBeRed }: { mustBeRed: boolean },
): Objection[] {
  const isSeeds = (rung: RungResult) => isSeeded(rung.command, seed) || rung.command === seed.setup;
  if (!seed.holdout && rungs.some(({ fault }) => fault?.code === "holdout-not-run"))
    return [{ code: "invalid", detail: 'no check runs the held-out files; give a command that does as "holdoutRun"' }];
  const broken = rungs.find((rung) => (cannotStart(rung) && !isSeeds(rung)) || cannotParse(rung, contract));
  if (broken) return [{ code: "cannot-start", rung: broken }];
  const checks = rungs.filter(({ kind }) => kind !== "setup" && kind !== "build");
  const own = contract.files ? [] : checks.filter((rung) => !isSeeds(rung));
  const judged = own.length > 0 ? own : checks;
  const isGreen = judged.length > 0 && judged.every(({ status, tests }) => status === "pass" && !tests?.failed);
  return isGreen && (mustBeRed || !preservesBehaviour(contract.goal)) ? [{ code: "already-green" }] : [];
}

/** A bar that is red only through tests that were there before says nothing of the author's: they pass, or never run. */
export async function objectionsToIdleTests(
  { contract, files, project }: Bar,
  seed: Contract,
  { rungs }: Baseline,
): Promise<Objection[]> {
  const own = (contract.files ?? []).filter(
    (file) => isTestCode(file.path) && !seed.files?.some((given) => given.path === file.path),
  );
  const red = rungs.filter(({ status }) => status !== "pass");
  // A file that did not load has no test to its name, and a long list of names is cut.
  const isAllNamed = red.every(
    ({ kind, tests }) => kind === "command" && tests && tests.failed > 0 && tests.failing.length === tests.failed,
  );
  if (own.length === 0 || red.length === 0 || !isAllNamed || preservesBehaviour(contract.goal)) return [];
  const ownPaths = own.map((file) => path.posix.join(project.folder, file.path));
  for (const name of red.flatMap(({ tests }) => tests?.failing ?? [])) {
    const title =
      name
        .split(/ > |::/)
        .at(-1)
        ?.replace(/\[.*\]$/, "") ?? name;
    const homes = await files.store.grep(files.tree, [title], []);
    // A title that is put together at run time is in no file, and may be the author's.
    if (!homes.some(isTestCode) || homes.some((home) => ownPaths.includes(home))) return [];
  }
  return [{ code: "idle-tests", paths: own.map((file) => file.path) }];
}

/** It is read from the person's goal. An author that could say so itself would have a way past this check. */

function isSeeded(subject: string, seed: Contract): boolean {
  return seed.checks.some((check) => subjectOf(check) === subject);
}

function cannotStart({ kind, fault, output }: RungResult): boolean {
  return (
    fault !== undefined &&
    (kind === "setup" || fault.code === "cannot-start" || NO_SUCH_TARGET.test(output?.stderr ?? ""))
  );
}

/** A test may fail to load because what it tests is not there yet, but not because it cannot be parsed. */
function cannotParse({ output }: RungResult, { files = [] }: Contract): boolean {
  const lines = `${output?.stdout}\n${output?.stderr}`.split("\n");
  const at = lines.findIndex((line) => CANNOT_PARSE.test(line));
  const blamed = lines.slice(Math.max(0, at - 6), at + 1).findLast((line) => /\.\w+(?::\d+|", line \d+)/.test(line));
  return at !== -1 && files.some((file) => blamed?.includes(path.posix.basename(file.path)));
}
