import { namesScript, namesTestFile } from "../node/js-files.ts";
import { NOT_A_TEST as MOCHA_HOOK } from "../node/mocha-outline.ts";
import { fileOfModule, splitDotted } from "../python/names.ts";
import type { NameStore } from "../reports/names.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";

/** A `<testcase>`, which despite its name may stand for a file, a class or a hook. */
export interface TestCase {
  suites: string[];
  classname: string | undefined;
  name: string;
  file: string | undefined;
  status: TestStatus;
  /** Of its failure, error or skip. */
  message: string;
}

const MAX_SUITES = 1000;
const MAX_SUITE_DEPTH = 32;

// What Surefire, Gradle and JUnit 4 call a class that failed outside its methods, unless they repeat its name.
const JVM_CLASS_FAILURE = /^(?:|initializationError|classMethod)$/;
const JVM_CLASS = /^[\w.$]+$/;
const JEST_LOAD_FAILURE = "Test suite failed to run";
const JEST_HOOK_FAILURE = "Test execution failure";

/** JUnit XML has no standard: each writer fills `classname` and `name` in its own way, and is known by that. */
export class CaseRecorder {
  readonly #tally: Tally;
  readonly #names: NameStore;
  readonly #vitestSuites = new Set<string>();
  #previous: TestCase | undefined;

  constructor(tally: Tally, names: NameStore) {
    this.#tally = tally;
    this.#names = names;
  }

  record(test: TestCase): void {
    const { suites, classname, name, message } = test;
    if (suites[0] === "pytest" || message === "collection failure") this.#pytest(test);
    else if (classname === undefined || classname === "test") this.#nested(test);
    else if (classname === suites[0] && /\.[cm]?[jt]sx?$/.test(classname)) this.#vitest(test, classname);
    else if (classname === JEST_LOAD_FAILURE) this.#jestLoadFailure(test);
    else if (!classname.startsWith(JEST_HOOK_FAILURE) && !MOCHA_HOOK.test(name)) this.#classed(test, classname);
    this.#previous = test;
  }

  #pytest(test: TestCase): void {
    const { classname, name, status, message } = test;
    if (!classname) {
      // A module or folder that was not collected, or the blank that an interrupted test leaves.
      const file = /(?:^|\.)test_[^.]*$|_test$/.test(name) ? fileOfModule(name) : undefined;
      if (status === "failed") this.#tally.silentFile("unloaded", test.file ?? file);
      if (status === "skipped") this.#tally.silentFile("empty", test.file ?? file);
      return;
    }
    // A test that fails and then fails its teardown is written twice.
    if (message.startsWith("failed on teardown") && this.#repeats(test)) return;
    const { file, classes } = splitDotted(classname);
    this.#tally.test(status, [...classes, name], { file: test.file ?? file, title: withoutParameters(name) });
  }

  /** node:test, and any writer that nests its suites instead of naming a class. */
  #nested({ suites, name, file, status }: TestCase): void {
    const isFile = namesTestFile(name, this.#names) || (namesScript(name) && file?.endsWith(`/${name}`));
    if (suites.length === 0 && isFile) this.#tally.silentFile(status === "failed" ? "unloaded" : "empty", name);
    else this.#tally.test(status, [...suites, name], { file });
  }

  #vitest({ name, status }: TestCase, file: string): void {
    if (this.#previous?.classname !== file) this.#vitestSuites.clear();
    const path = name.split(" > ", MAX_SUITE_DEPTH);
    for (let depth = 1; depth < path.length && this.#vitestSuites.size < MAX_SUITES; depth++) {
      this.#vitestSuites.add(clip(path.slice(0, depth).join(" > ")));
    }
    if (name === file) this.#tally.silentFile(status === "failed" ? "unloaded" : "empty", file);
    // A suite whose hook failed follows the file's tests, as though it were one more.
    else if (status !== "failed" || !this.#vitestSuites.has(name)) this.#tally.test(status, path, { file });
  }

  /** jest-junit writes these twice: once as an error and once as a failure. */
  #jestLoadFailure(test: TestCase): void {
    if (!this.#repeats(test)) this.#tally.silentFile("unloaded", test.name);
  }

  #classed({ suites, name, file, status }: TestCase, classname: string): void {
    const isClass = JVM_CLASS_FAILURE.test(name) || (name === classname && name === suites.at(-1));
    if (status === "failed" && isClass && JVM_CLASS.test(classname)) {
      this.#tally.silentFile("unloaded", file);
      return;
    }
    // jest-junit repeats the full name, suites included, as the class.
    const path = name === classname || classname === "" ? [name.trim()] : [classname, name];
    this.#tally.test(status, path, { file, title: withoutParameters(name.trim()) });
  }

  #repeats({ classname, name }: TestCase): boolean {
    return this.#previous?.name === name && this.#previous.classname === classname;
  }
}

/** `adds[1-2]` and `adds(int, int)[1]` are both `adds`. A title in prose keeps its brackets. */
function withoutParameters(name: string): string {
  return /^(\w+)[[(]/.exec(name)?.[1] ?? name;
}
