import path from "node:path";
import { shellWord } from "@twokey/core/internal";
import {
  folderOf,
  type Invocation,
  invocationOf,
  isInterpreter,
  isTestCode,
  nearest,
  scriptsOf,
} from "@twokey/ecosystems/internal";
import picomatch from "picomatch";
import type { TreeFiles } from "../tree-files.ts";
import { includesOf, planOf } from "./makefile.ts";
import { filesMatching, judgesAmong, readsProduct, sourcesOf, supportFilesOf } from "./mentions.ts";
import {
  isCheckName,
  isCheckScript,
  isGaugeName,
  isOnlyForChecking,
  isSourcePath,
  isSubjectOf,
  isTestCase,
} from "./names.ts";
import { asTestPath, namesAbsentTest } from "./selection.ts";
import { parseShell, type ShellCommand } from "./shell.ts";

/** Where a contract's commands lead, followed through manifests, Makefiles and scripts. Paths are from the root. */
export interface Trace {
  /** The names of all the programs met. */
  programs: Set<string>;
  /** The programs that a command or a manifest's script starts itself, as written. */
  launched: Set<string>;
  /** Scripts and expected output that do the judging. */
  checkFiles: Set<string>;
  /** Those of them that `make` reads. */
  makefiles: Set<string>;
  /** Files, folders and globs that are handed to a test runner. */
  testPaths: Set<string>;
  /** What is named as a check or a test but does not exist yet: the worker is to write it. */
  awaited: Set<string>;
  /** The files that a command only looks at, as `test -s` does, and that do not exist yet. */
  inspected: Set<string>;
  /** Each start of a test runner. */
  runners: RunnerCall[];
  /** Each program that is started, in order. Wrappers such as `npm run` and `make` are followed, and are no steps. */
  steps: { words: string[]; folder: string; isRunner: boolean }[];
  /** The manifest scripts that are run. */
  scripts: Set<string>;
  /** The folders in which commands run. */
  places: Set<string>;
  /** Every piece of shell text met. */
  texts: string[];
  /** Whether anything is run other than a test runner. */
  hasOwnLogic: boolean;
}

/** A check that runs the product instead of its tests. */
interface Gauge {
  kind: "smoke" | "metric";
  run: string;
}

export interface RunnerCall {
  program: string;
  /** Started by a command or a manifest's script, not from inside another script. */
  isDirect: boolean;
  /** It is given only tests that do not exist yet. */
  isAwaited: boolean;
}

interface Context {
  folder: string;
  /** The script whose text is being read; absent for a command or a manifest's script. */
  script?: string;
}

const INERT = new Set(["cd", "echo", "exit", "export", "set", "true", ":"]);
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const MOST_TEXTS = 2000;

export async function traceCommands(
  commands: readonly string[],
  files: TreeFiles,
  where: { root: string; folder: string },
  gauges: readonly Gauge[] = [],
): Promise<Trace> {
  const tracer = new Tracer(files, where.root);
  for (const command of commands) await tracer.shell(command, { folder: where.folder });
  for (const { kind, run } of gauges) {
    tracer.gauge = kind;
    await tracer.shell(run, { folder: where.folder });
  }
  return tracer.trace;
}

class Tracer {
  readonly trace: Trace = {
    programs: new Set(),
    launched: new Set(),
    checkFiles: new Set(),
    makefiles: new Set(),
    testPaths: new Set(),
    awaited: new Set(),
    inspected: new Set(),
    runners: [],
    steps: [],
    scripts: new Set(),
    places: new Set(),
    texts: [],
    hasOwnLogic: false,
  };
  /** The kind of the check that is being followed, if it is one of those. */
  gauge?: Gauge["kind"];
  readonly #files: TreeFiles;
  readonly #root: string;
  readonly #seen = new Set<string>();

  constructor(files: TreeFiles, root: string) {
    this.#files = files;
    this.#root = root;
  }

  async shell(text: string, start: Context): Promise<void> {
    const key = `${start.folder}\0${text}`;
    if (this.#seen.has(key) || this.#seen.size > MOST_TEXTS) return;
    this.#seen.add(key);
    this.trace.texts.push(text);
    const folders = new Map<number | undefined, string>([[undefined, start.folder]]);
    const commands = parseShell(text);
    for (const [index, command] of commands.entries()) {
      const [program, target = "."] = command.words;
      const folder = folders.get(command.subshells.findLast((subshell) => folders.has(subshell))) ?? start.folder;
      const context = { ...start, folder };
      command.isObserved ||= readsProduct(commands[index + 1], this.#files, (word) => this.#resolve(word, context));
      if (program !== "cd") await this.#command(command, context);
      else folders.set(command.subshells.at(-1), this.#resolve(target, context) ?? folder);
    }
  }

  async #command(command: ShellCommand, context: Context): Promise<void> {
    const { programs, invocation } = invocationOf(command.words);
    this.trace.places.add(context.folder);
    for (const program of programs) {
      this.trace.programs.add(path.posix.basename(program));
      if (!context.script) this.trace.launched.add(program);
    }
    for (const file of judgesAmong(command, this.#files, (word) => this.#resolve(word, context)))
      this.trace.checkFiles.add(file);

    const isStep = /runner|script|other/.test(invocation.kind) && invocation.kind !== "package-script";
    if (isStep && !INERT.has(programs.at(-1) ?? ""))
      this.trace.steps.push({ words: command.words, folder: context.folder, isRunner: invocation.kind === "runner" });

    switch (invocation.kind) {
      case "shell":
        return this.shell(invocation.text, context);
      case "package-script":
        return this.#packageScript(invocation, context);
      case "make":
        return this.#make(invocation, context);
      case "runner":
        this.#preloads(invocation.preloads, context);
        return this.#runner(path.posix.basename(programs.at(-1) ?? ""), invocation.args, context);
      case "script":
        this.#preloads(invocation.preloads, context);
        return this.#script(invocation.file, command, context);
      case "other":
        for (const word of context.script ? [] : command.words.slice(1)) {
          const file = this.#resolve(word, context);
          if (file && !this.#files.has(file)) this.trace.inspected.add(file);
        }
        this.trace.hasOwnLogic ||= !INERT.has(programs.at(-1) ?? "");
        if (command.words.length === 1 && programs.every(isInterpreter) && command.inputs[0])
          await this.#script(command.inputs[0], command, context);
        // `python -m checks.run` names a script too.
        if (programs.length > 1) await this.#module(programs.at(-1) ?? "", command, context);
    }
  }

  async #script(word: string, { isObserved }: ShellCommand, context: Context): Promise<void> {
    this.trace.hasOwnLogic = true;
    const target = this.#resolve(word, context);
    if (!target) return;
    const found = filesMatching(target, this.#files);
    // What a smoke check starts is the program under test, unless its name says otherwise.
    const isDirect = this.gauge !== "smoke" && !context.script && !/[*?]/.test(word);
    const isCheck = (file: string) =>
      (isCheckScript(file, { isDirect, isObserved: isObserved || isTestCase(context.script ?? "") }) ||
        (this.gauge !== undefined && isGaugeName(file))) &&
      !isSubjectOf(file, context.script ?? "");
    for (const file of found.filter(isCheck)) await this.#checkScript(file, context);
    if (found.length > 0 || !isCheck(target)) return;
    this.trace.awaited.add(target);
    if (isOnlyForChecking(target)) for (const file of sourcesOf(target, this.#files)) this.trace.checkFiles.add(file);
  }

  async #checkScript(name: string, context: Context): Promise<void> {
    const file = await this.#files.follow(name);
    this.trace.checkFiles.add(name).add(file);
    for (const support of await supportFilesOf(file, this.#files)) this.trace.checkFiles.add(support);
    const text = (await this.#files.read(file)) ?? "";
    const isShell = text.startsWith("#!")
      ? /^#!.{0,40}sh\b/.test(text)
      : /^(?:\.\w*sh)?$/.test(path.posix.extname(file));
    if (isShell) await this.shell(text, { folder: context.folder, script: file });
  }

  async #module(name: string, command: ShellCommand, context: Context): Promise<void> {
    const file = `${name.replaceAll(".", "/")}.py`;
    if (isCheckName(file) && this.#files.has(path.posix.join(context.folder, file)))
      await this.#script(file, command, context);
  }

  async #packageScript(call: Extract<Invocation, { kind: "package-script" }>, context: Context): Promise<void> {
    const folder = this.#resolve(call.folder || ".", context) ?? context.folder;
    this.trace.places.add(folder);
    const manifests = call.everywhere
      ? this.#files.paths.filter((file) => path.posix.basename(file) === "package.json")
      : [nearest("package.json", folder, this.#files) ?? ""];
    const patterns = call.names.filter(Boolean).flatMap((name) => [`pre${name}`, name, `post${name}`]);
    const isWanted = picomatch(patterns);
    let isScript = false;
    for (const manifest of manifests) {
      for (const [name, text] of Object.entries(scriptsOf(await this.#files.read(manifest)))) {
        if (!isWanted(name)) continue;
        isScript = true;
        this.trace.scripts.add(name);
        const args = call.names.includes(name) ? call.args.map(shellWord) : [];
        await this.shell([text, ...args].join(" "), { folder: folderOf(manifest) });
      }
    }
    const words = [...call.names, ...call.args];
    if (!isScript && call.orProgram)
      await this.#command({ words, inputs: [], isObserved: false, subshells: [] }, { ...context, folder });
  }

  async #make(call: Extract<Invocation, { kind: "make" }>, context: Context): Promise<void> {
    const folder = this.#resolve(call.folder || ".", context) ?? context.folder;
    const candidates = (call.makefile ? [call.makefile] : MAKEFILES).map((name) => path.posix.join(folder, name));
    const makefile = candidates.find((file) => this.#files.has(file));
    if (!makefile) return;
    this.trace.hasOwnLogic = true;
    // The names that make prefers are protected too, so that a new file cannot take over.
    for (const file of candidates) this.trace.checkFiles.add(file);
    const parts = new Set([makefile]);
    let text = "";
    for (const file of parts) {
      const part = (await this.#files.read(file)) ?? "";
      text += `${part}\n`;
      this.trace.checkFiles.add(file);
      this.trace.makefiles.add(file);
      for (const name of includesOf(part).map((include) => path.posix.join(folder, include)))
        for (const included of [name, ...filesMatching(name, this.#files)]) parts.add(included);
    }
    const { targets, lines } = planOf(text, call.targets);
    // A new file with a target's name would make it up to date, and its recipe would never run.
    for (const file of targets.map((target) => path.posix.join(folder, target)))
      if (!this.#files.has(file)) this.trace.checkFiles.add(file);
    for (const line of lines) await this.shell(line, { folder });
  }

  #preloads(words: readonly string[], context: Context): void {
    for (const word of words) {
      const file = this.#resolve(word, context);
      const found = file && ["", ".js"].map((extension) => file + extension).find((name) => this.#files.has(name));
      if (found) this.trace.checkFiles.add(found);
    }
  }

  async #runner(program: string, args: readonly string[], context: Context): Promise<void> {
    const found = new Set<"sealed" | "awaited" | undefined>();
    for (const word of args)
      found.add(await this.#testPath(asTestPath(program, word, context.folder, this.#files), context));
    const isAwaited = found.has("awaited") && !found.has("sealed");
    this.trace.runners.push({ program, isDirect: !context.script, isAwaited });
  }

  async #testPath(word: string, context: Context): Promise<"sealed" | "awaited" | undefined> {
    const target = this.#resolve(word.replace(/::.*/s, ""), context);
    if (target === undefined) return undefined;
    if (this.#files.has(target)) {
      if (!isSourcePath(target) || isCheckName(target)) this.trace.testPaths.add(target);
      if (!word.includes("::") || !namesAbsentTest(word, await this.#files.read(target))) return "sealed";
      this.trace.awaited.add(target + word.slice(word.indexOf("::")));
      return "awaited";
    }
    const isFolder = target === "" || this.#files.hasFolder(target);
    // A package such as `checker` holds source beside its tests.
    if (isFolder && !isOnlyForChecking(path.posix.basename(target))) return "sealed";
    if (!isCheckName(target)) return isFolder ? "sealed" : undefined;
    const isNamed = picomatch([target, `${target}/**`], { dot: true });
    if (this.#files.paths.some((file) => isNamed(file))) {
      this.trace.testPaths.add(target);
      return "sealed";
    }
    if (!word.includes("/") && !word.includes(".")) return undefined;
    this.trace.awaited.add(target);
    // A runner may take a name as a filter, or the tests may be compiled from others before they run.
    const stem = path.posix.parse(target).name;
    const mayExist =
      /[*?{]/.test(target) ||
      isSourcePath(target) ||
      this.#files.paths.some((file) => path.posix.basename(file).startsWith(`${stem}.`));
    return mayExist || !isTestCode(target) ? "sealed" : "awaited";
  }

  /** A word as a path from the project's root; undefined if it leaves the project or depends on a variable. */
  #resolve(word: string, { folder, script }: Context): string | undefined {
    const name = word.replace(/^\$\{?\w+\}?(?=\/|$)/, ".");
    if (name.includes("$") || name === "") return undefined;
    // `$(dirname "$0")/x` and `$HERE/x` nearly always mean the script's own folder, and `$ROOT/x` the project's.
    const bases = name !== word && script ? [folderOf(script), folder, ""] : [folder];
    const meanings = bases.map((base) => path.posix.relative(this.#root, path.posix.resolve(this.#root, base, name)));
    const file = meanings.find((meaning) => this.#files.has(meaning)) ?? meanings[0] ?? "";
    return file === ".." || file.startsWith("../") ? undefined : file;
  }
}
