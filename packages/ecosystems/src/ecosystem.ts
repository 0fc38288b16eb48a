import type { Installer } from "./installer.ts";
import type { Manifest } from "./manifest/manifest.ts";
import type { Format } from "./reports/reader.ts";
import type { Program } from "./syntax/program.ts";
import type { Sign } from "./tripwires/sign.ts";

/** What twokey knows of one language and its tools. Each has a folder, and a place in `ECOSYSTEMS`. */
export interface Ecosystem {
  name: string;
  /** The paths of its source files. */
  source: RegExp;

  /** The programs that run tests. */
  runners?: readonly string[];
  /** The programs that do so when their first operand is `test`. */
  testCommands?: readonly string[];
  /** The command that runs a project's tests, if its files show one. */
  findTestCommand?(project: ProjectFolder): string | undefined;
  /** How its runners' output is read. An earlier format gets the first claim on a line. */
  formats?: readonly Format[];
  /** Has its runners name each test. It changes neither the verdict, nor the command, nor the user's reporters. */
  naming?(check: CheckSetting & { reportFolder: string }): Promise<Naming> | Naming;
  /** Settings in which a `${NAME}` that is not set keeps its tools from starting. */
  interpolatingFiles?: readonly string[];
  /** Variables that keep a second run on one tree from being answered by a cache. */
  uncachedEnv?(env: Variables): Variables;
  /** Variables that keep a tool outside the project from reaching the user's files in place of the room's. */
  roomEnv?(check: CheckSetting & RoomAccess): Promise<Variables> | Variables;

  /** The names of the files that steer its runners. */
  runnerFiles?: RegExp;
  /** The same, for files that are known by more of their path. */
  runnerPaths?: RegExp;
  /** The files that steer a check only when the check runs the program, by program. */
  programFiles?: Readonly<Record<string, RegExp>>;
  /** Its runners look for these in every folder above their own. */
  inheritedFiles?: readonly string[];
  /** Files of which only some parts steer a check, by name. */
  manifests?: Readonly<Record<string, Manifest>>;
  /** How to find source files with tests inside that cannot be told apart from the code. */
  embeddedTests?: { marks: readonly string[]; extensions: readonly string[]; onlyUnder?: string };

  /** The first whose lockfile is found wins. None is needed where the test command fetches for itself. */
  installers?: readonly Installer[];
  /** The names of the files, other than lockfiles, that say what to install. */
  dependencyFiles?: RegExp;
  /** For a file of which only a part says that: the part, or undefined if the text cannot be read. */
  dependencyParts?: Readonly<Record<string, (text: string | undefined) => string | undefined>>;

  /** Each import of a source file as a path, which starts with a dot if it is from the file's folder. */
  importsIn?(file: string, text: string): string[];
  /** Parses a source file. Throws if nesting exhausts the stack. */
  parse?(file: string, text: string): Promise<Program>;
  /** The tripwire's signs, for a language that is not parsed. */
  signsIn?(text: string): Sign[];
  /** Commands that check the syntax of the file named after them. One of them must accept it. */
  syntaxChecks?(file: string): readonly { extension: string; words: string[] }[];
  /** A statement that fails a test. No compiler may see that what follows it is unreachable. */
  failingStatement?: string;
}

/** What is set up for a check, so that it leaves JUnit XML or a test list (`reports/test-list.ts`) in the report folder. */
export interface Naming {
  env?: Variables;
  /** Files to put in that folder, by name. */
  helpers?: Readonly<Record<string, string>>;
}

export type Variables = Readonly<Record<string, string>>;

export interface ProjectFolder {
  read(name: string): string | undefined;
  /** Whether it has this file, or a folder above it in the repository does. */
  inherits(name: string): boolean;
  /** The names in one of its folders. */
  list(folder: string): string[];
}

/** The checks of a contract, and the tree that they were sealed on. */
export interface CheckSetting {
  env: Variables;
  /** The checks' commands, and the scripts that they lead to. */
  commands: readonly string[];
  /** Whether they lead to a program of one of these names. */
  runs(...programs: string[]): boolean;
  /** The programs that those start, as they are written. */
  programs: readonly string[];
  hasEnding(ending: string): boolean;
  /** Whether a file among `globs` contains one of the strings. */
  mentions(strings: readonly string[], globs: readonly string[]): Promise<boolean>;
}

export interface RoomAccess {
  /** Turns the project's path into the room's. */
  relocate(text: string): string;
  /** What a program prints, when it is run as a check would be. */
  outputOf(program: string, args: readonly string[]): Promise<string>;
}
