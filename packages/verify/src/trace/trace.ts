import path from "node:path";
import picomatch from "picomatch";
import { folderOf, nearest } from "../folders.ts";
import { scriptsOf } from "../protection/package-json.ts";
import type { TreeFiles } from "../tree-files.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { recipesFor } from "./makefile.ts";
import { isCheckName, isCheckScript, isCheckSupport, isExpectation, isSourcePath } from "./names.ts";
import { parseShell, quoteForShell, type ShellCommand } from "./shell.ts";

/** Where a contract's commands lead, followed through manifests, Makefiles and scripts. Paths are from the root. */
export interface Trace {
  /** The names of all the programs met. */
  programs: Set<string>;
  /** The programs that a command or a manifest's script starts itself, as written. */
  launched: Set<string>;
  /** Scripts and expected output that do the judging. */
  checkFiles: Set<string>;
  /** Files, folders and globs that are handed to a test runner. */
  testPaths: Set<string>;
  /** What is named as a check or a test but does not exist yet: the worker is to write it. */
  awaited: Set<string>;
  /** The manifest scripts that are run. */
  scripts: Set<string>;
  /** The folders in which commands run. */
  places: Set<string>;
  /** Every piece of shell text met. */
  texts: string[];
  /** Whether anything is run other than a test runner. */
  hasOwnLogic: boolean;
}

interface Context {
  folder: string;
  /** The script whose text is being read; absent for a command or a manifest's script. */
  script?: string;
}

const INERT = new Set(["cd", "echo", "exit", "export", "set", "true", ":"]);
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const QUOTED_PATH = /["'`]([\w./<>-]{1,200})["'`]|^(?:from|import) ([\w.]{1,200})/gm;
const MOST_TEXTS = 2000;

export async function traceCommands(
  commands: readonly string[],
  files: TreeFiles,
  where: { root: string; folder: string },
): Promise<Trace> {
  const tracer = new Tracer(files, where.root);
  for (const command of commands) await tracer.shell(command, { folder: where.folder });
  return tracer.trace;
}

/** The files that serve a check script or a runner's configuration, among those that its text refers to. */
export async function supportFilesOf(file: string, files: TreeFiles): Promise<string[]> {
  const mentions = [...((await files.read(file)) ?? "").matchAll(QUOTED_PATH)];
  return mentions
    .map(([, quoted, module = ""]) => quoted?.replace("<rootDir>", ".") ?? `${module.replaceAll(".", "/")}.py`)
    .flatMap((name) => [path.posix.join(path.posix.dirname(file), name), path.posix.normalize(name)])
    .flatMap((name) => ["", ".js", ".ts", ".rb"].map((extension) => name + extension))
    .filter((name) => files.has(name) && isCheckSupport(name));
}

class Tracer {
  readonly trace: Trace = {
    programs: new Set(),
    launched: new Set(),
    checkFiles: new Set(),
    testPaths: new Set(),
    awaited: new Set(),
    scripts: new Set(),
    places: new Set(),
    texts: [],
    hasOwnLogic: false,
  };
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
    let context = start;
    for (const command of parseShell(text)) {
      const [program, target = "."] = command.words;
      if (program !== "cd") await this.#command(command, context);
      else context = { ...context, folder: this.#resolve(target, context) ?? context.folder };
    }
  }

  async #command(command: ShellCommand, context: Context): Promise<void> {
    const { programs, invocation } = invocationOf(command.words);
    this.trace.places.add(context.folder);
    for (const program of programs) {
      this.trace.programs.add(path.posix.basename(program));
      if (!context.script) this.trace.launched.add(program);
    }
    for (const word of [...command.words.slice(1), ...command.inputs]) {
      const file = this.#resolve(word, context);
      if (file && this.#files.has(file) && isExpectation(file)) this.trace.checkFiles.add(file);
    }

    switch (invocation.kind) {
      case "shell":
        return this.shell(invocation.text, context);
      case "package-script":
        return this.#packageScript(invocation, context);
      case "make":
        return this.#make(invocation, context);
      case "runner":
        this.#preloads(invocation.preloads, context);
        for (const word of invocation.args) this.#testPath(word, context);
        return;
      case "script":
        this.#preloads(invocation.preloads, context);
        return this.#script(invocation.file, command, context);
      case "other":
        this.trace.hasOwnLogic ||= !INERT.has(programs.at(-1) ?? "");
        // `python -m checks.run` names a script too.
        if (programs.length > 1) await this.#module(programs.at(-1) ?? "", command, context);
    }
  }

  async #script(word: string, { isObserved }: ShellCommand, context: Context): Promise<void> {
    this.trace.hasOwnLogic = true;
    const file = this.#resolve(word, context);
    if (!file || !isCheckScript(file, { isDirect: !context.script, isObserved })) return;
    if (!this.#files.has(file)) {
      this.trace.awaited.add(file);
      return;
    }
    this.trace.checkFiles.add(file);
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
        const args = call.names.includes(name) ? call.args.map(quoteForShell) : [];
        await this.shell([text, ...args].join(" "), { folder: folderOf(manifest) });
      }
    }
    const words = [...call.names, ...call.args];
    if (!isScript && call.orProgram)
      await this.#command({ words, inputs: [], isObserved: false }, { ...context, folder });
  }

  async #make(call: Extract<Invocation, { kind: "make" }>, context: Context): Promise<void> {
    const folder = this.#resolve(call.folder || ".", context) ?? context.folder;
    const candidates = (call.makefile ? [call.makefile] : MAKEFILES).map((name) => path.posix.join(folder, name));
    const makefile = candidates.find((file) => this.#files.has(file));
    if (!makefile) return;
    this.trace.hasOwnLogic = true;
    // The names that make prefers are protected too, so that a new file cannot take over.
    for (const file of candidates) this.trace.checkFiles.add(file);
    for (const line of recipesFor((await this.#files.read(makefile)) ?? "", call.targets))
      await this.shell(line, { folder });
  }

  #preloads(words: readonly string[], context: Context): void {
    for (const word of words) {
      const file = this.#resolve(word, context);
      const found = file && ["", ".js"].map((extension) => file + extension).find((name) => this.#files.has(name));
      if (found) this.trace.checkFiles.add(found);
    }
  }

  #testPath(word: string, context: Context): void {
    const target = this.#resolve(word.replace(/::.*/s, ""), context);
    if (!target) return;
    if (this.#files.has(target)) {
      if (!isSourcePath(target) || isCheckName(target)) this.trace.testPaths.add(target);
    } else if (isCheckName(target)) {
      const isNamed = picomatch([target, `${target}/**`], { dot: true });
      if (this.#files.paths.some((file) => isNamed(file))) this.trace.testPaths.add(target);
      else if (word.includes("/") || word.includes(".")) this.trace.awaited.add(target);
    }
  }

  /** A word as a path from the project's root; undefined if it leaves the project or depends on a variable. */
  #resolve(word: string, { folder, script }: Context): string | undefined {
    // `$(dirname "$0")/x` and `$HERE/x` nearly always mean the script's own folder.
    const name = word.replace(/^\$\{?\w+\}?(?=\/|$)/, ".");
    const base = name !== word && script ? folderOf(script) : folder;
    if (name.includes("$") || name === "") return undefined;
    const file = path.posix.relative(this.#root, path.posix.resolve(this.#root, base, name));
    return file === ".." || file.startsWith("../") ? undefined : file;
  }
}
