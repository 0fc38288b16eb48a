import path from "node:path";
import { ECOSYSTEMS } from "./ecosystems.ts";

/** What a command line comes down to, once its wrappers are taken off. */
export type Invocation =
  | { kind: "shell"; text: string }
  /** `preloads` are loaded before the script or the tests. */
  | { kind: "script"; file: string; preloads: string[] }
  | { kind: "runner"; args: string[]; preloads: string[] }
  /** Given a name that is no script, pnpm and yarn run the program of that name: `orProgram`. */
  | { kind: "package-script"; names: string[]; args: string[]; folder: string; everywhere: boolean; orProgram: boolean }
  | { kind: "make"; targets: string[]; folder: string; makefile?: string }
  | { kind: "other"; args: string[] };

export const TEST_RUNNERS = new Set(ECOSYSTEMS.flatMap(({ runners = [] }) => runners));
const HAS_TEST_COMMAND = new Set(ECOSYSTEMS.flatMap(({ testCommands = [] }) => testCommands));
const INTERPRETER =
  /^(?:(?:ba|da|z|k)?sh|source|\.|node|tsx|ts-node|python[\d.]*|pypy3?|ruby|perl|php|lua|Rscript|tclsh)$/;
const WRAPPERS = new Set(
  "env exec command nice nohup timeout xvfb-run cross-env dotenv npx bunx uvx c8 nyc".split(" "),
);
/** Wrappers of two words, such as `uv run`. */
const SUBCOMMAND_WRAPPER = /^(?:(?:uv|poetry|pipenv|pdm|hatch|pixi) run|(?:npm|pnpm|yarn|bundle) (?:exec|dlx))$/;
const PACKAGE_MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const TASK_FANS = new Set(["turbo", "lerna", "nx", "run-s", "run-p", "npm-run-all"]);

const FOLDER_FLAGS = ["--prefix", "-C", "--dir", "--cwd", "--directory"];
const SELECTOR_FLAGS = ["--filter", "-F", "--workspace", "-w"];
const WRAPPER_VALUE_FLAGS = "-u --unset -s --signal -e -p --package --with --extra --group --python".split(" ");
const PRELOAD_FLAGS = ["--require", "-r", "--import", "--loader", "--config", "--file", "--test-reporter"];
const INTERPRETER_VALUE_FLAGS = [...PRELOAD_FLAGS, "--env-file", "-W", "-X", "-I", "-o"];

export function isInterpreter(program: string): boolean {
  return INTERPRETER.test(path.posix.basename(program));
}

/** Reads a command's words. `programs` is each program on the way, as written, the outermost first. */
export function invocationOf(words: readonly string[]): { programs: string[]; invocation: Invocation } {
  const [program = "", ...args] = words;
  const name = path.posix.basename(program);
  const inner = unwrap(name, args);
  if (inner?.length) {
    const { programs, invocation } = invocationOf(inner);
    return { programs: [program, ...programs], invocation };
  }
  return { programs: [program], invocation: classify(program, name, args) };
}

function unwrap(name: string, args: readonly string[]): readonly string[] | undefined {
  const module = /^(?:python[\d.]*|pypy3?|coverage)$/.test(name) ? args.indexOf("-m") : -1;
  if (module !== -1) return args.slice(module + 1);
  const wrapped = SUBCOMMAND_WRAPPER.test(`${name} ${args[0]}`) ? args.slice(1) : WRAPPERS.has(name) ? args : [];
  const start = wrapped.findIndex(
    (word, index) => !/^-|^\w+=|^[\d.]+[smh]?$/.test(word) && !WRAPPER_VALUE_FLAGS.includes(wrapped[index - 1] ?? ""),
  );
  return start === -1 ? undefined : wrapped.slice(start);
}

function classify(program: string, name: string, args: readonly string[]): Invocation {
  const preloads = valuesOf(args, PRELOAD_FLAGS);
  if (TEST_RUNNERS.has(name) || (name === "node" && args.includes("--test"))) {
    const namesSource = args[0] === "related" || args.includes("--findRelatedTests");
    return {
      kind: "runner",
      args: namesSource ? [] : operands(args, PRELOAD_FLAGS),
      preloads: [...preloads, ...valuesOf(args, ["-c"])],
    };
  }
  if (HAS_TEST_COMMAND.has(name) && asksForTests(name, operands(args, []))) {
    return { kind: "runner", args: name === "cargo" ? valuesOf(args, ["--test"]) : [], preloads: [] };
  }
  if (name === "node" && args[0] === "--run") return packageScript(name, args.slice(1));
  if (PACKAGE_MANAGERS.has(name) || TASK_FANS.has(name)) return packageScript(name, args);
  if (name === "make" || name === "gmake") {
    const targets = operands(args, [...FOLDER_FLAGS, "-f"]).filter((word) => !/=|^\d+$/.test(word));
    return {
      kind: "make",
      targets,
      folder: valuesOf(args, FOLDER_FLAGS)[0] ?? "",
      makefile: valuesOf(args, ["-f"])[0],
    };
  }
  if (name === "deno" && args[0] === "run") return script(args.slice(1), []);
  if (INTERPRETER.test(name)) return interpreted(name, args, preloads);
  return program.includes("/") ? { kind: "script", file: program, preloads: [] } : { kind: "other", args: [...args] };
}

function interpreted(name: string, words: readonly string[], preloads: string[]): Invocation {
  const isShell = name.endsWith("sh");
  // As in `-euo pipefail`.
  const args = words.flatMap((word) => (isShell && /^-[a-z]+o$/.test(word) ? [word.slice(0, -1), "-o"] : word));
  const firstOperand = operands(args, INTERPRETER_VALUE_FLAGS)[0];
  const flags = args.slice(0, firstOperand === undefined ? undefined : args.indexOf(firstOperand));
  if (isShell && flags.some((flag) => /^-[a-z]*c$/.test(flag))) return { kind: "shell", text: firstOperand ?? "" };
  // These take their program inline, or only look at the file's syntax.
  const runsNoFile = isShell ? /^-n$/ : /^(?:-[cepl]|-pe|--eval|--print|--check)$/;
  return flags.some((flag) => runsNoFile.test(flag)) ? { kind: "other", args: [] } : script(args, preloads);
}

function script(args: readonly string[], preloads: string[]): Invocation {
  const [file] = operands(args, INTERPRETER_VALUE_FLAGS);
  return file === undefined ? { kind: "other", args: [] } : { kind: "script", file, preloads };
}

function packageScript(manager: string, args: readonly string[]): Invocation {
  const words = operands(args, [...FOLDER_FLAGS, ...SELECTOR_FLAGS]);
  const [first = "", ...rest] = words.filter((word) => !/^(?:run|run-script|run-many|workspaces|foreach)$/.test(word));
  const folder = valuesOf(args, FOLDER_FLAGS)[0] ?? "";
  if (TASK_FANS.has(manager)) {
    const everywhere = !/^run-|^npm-/.test(manager);
    return { kind: "package-script", names: [first, ...rest], args: [], folder, everywhere, orProgram: false };
  }
  const everywhere = args.some((word) =>
    /^(?:-r|-ws?|-F|--recursive|--filter|--workspaces?|workspaces)(?:=|$)/.test(word),
  );
  const orProgram = manager !== "npm" && !args.includes("run") && !/^(?:t|test|i|install|add|)$/.test(first);
  return { kind: "package-script", names: [first === "t" ? "test" : first], args: rest, folder, everywhere, orProgram };
}

/** The arguments that are neither flags nor the values of `valueFlags`. */
function operands(args: readonly string[], valueFlags: readonly string[]): string[] {
  return args.filter((word, index) => !word.startsWith("-") && !valueFlags.includes(args[index - 1] ?? ""));
}

function valuesOf(args: readonly string[], flags: readonly string[]): string[] {
  return args.flatMap((word, index) => {
    const [flag = "", value = args[index + 1]] = word.split(/=(.*)/s, 2);
    return flags.includes(flag) && value !== undefined ? [value] : [];
  });
}

/** Maven and Gradle take several goals, as in `mvn clean verify`. */
function asksForTests(program: string, words: readonly string[]): boolean {
  if (/^(?:mvn|gradle)/.test(program))
    return words.some((goal) => /(?:^|:)(?:test|check|verify|build|package)$/.test(goal));
  return ["test", "nextest"].includes(words[0] ?? "");
}
