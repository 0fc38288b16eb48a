import type { NameStore, Tally } from "../ledger.ts";
import type { TestStatus } from "../report.ts";
import { NOT_A_TEST as MOCHA_HOOK } from "../runners/mocha-outline.ts";
import { namesScript, namesTestFile } from "../runners/node-files.ts";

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

// What Surefire, Gradle and JUnit 4 call a class that failed before it could run a method.
const JVM_CLASS_FAILURE = /^(?:|initializationError|classMethod)$/;
const JEST_LOAD_FAILURE = "Test suite failed to run";
const JEST_HOOK_FAILURE = "Test execution failure";

/** JUnit XML has no standard: each writer fills `classname` and `name` in its own way, and is known by that. */
export function recordCase(test: TestCase, previous: TestCase | undefined, tally: Tally, names: NameStore): void {
  const { classname, name } = test;
  if (test.suites[0] === "pytest" || test.message === "collection failure") recordPytest(test, previous, tally);
  else if (classname === undefined || classname === "test") recordNested(test, tally, names);
  else if (classname === test.suites[0] && /\.[cm]?[jt]sx?$/.test(classname)) recordVitest(test, previous, tally);
  else if (classname === JEST_LOAD_FAILURE) recordLoadFailure(name, previous?.name === name, tally);
  else if (!classname.startsWith(JEST_HOOK_FAILURE) && !MOCHA_HOOK.test(name)) recordClassed(test, tally);
}

function recordPytest(test: TestCase, previous: TestCase | undefined, tally: Tally): void {
  const { classname = "", name, status, message } = test;
  if (classname === "") {
    // A module that was not collected, or the blank that an interrupted test leaves.
    if (status === "failed") tally.silentFile("unloaded", test.file ?? `${name.replaceAll(".", "/")}.py`);
    return;
  }
  // A test that fails and then fails its teardown is written twice.
  if (message.startsWith("failed on teardown") && previous?.classname === classname && previous.name === name) return;

  const parts = classname.split(".");
  const module = parts.splice(0, parts.findLastIndex((part) => !/^[A-Z]/.test(part)) + 1);
  const file = test.file ?? (module.length > 0 ? `${module.join("/")}.py` : undefined);
  tally.test(status, [...parts, name], { file, title: withoutParameters(name) });
}

/** node:test, and any writer that nests its suites instead of naming a class. */
function recordNested({ suites, name, file, status }: TestCase, tally: Tally, names: NameStore): void {
  const isFile = namesTestFile(name, names) || (namesScript(name) && file?.endsWith(`/${name}`));
  if (suites.length === 0 && isFile) tally.silentFile(status === "failed" ? "unloaded" : "empty", name);
  else tally.test(status, [...suites, name], { file });
}

function recordVitest({ classname, name, status }: TestCase, previous: TestCase | undefined, tally: Tally): void {
  // A suite whose hook failed follows its tests, as though it were one more.
  if (status === "failed" && previous?.name.startsWith(`${name} > `)) return;
  if (name === classname) tally.silentFile(status === "failed" ? "unloaded" : "empty", classname);
  else tally.test(status, name.split(" > "), { file: classname });
}

/** jest-junit writes a file that did not load twice: once as an error and once as a failure. */
function recordLoadFailure(file: string, repeated: boolean, tally: Tally): void {
  if (!repeated) tally.silentFile("unloaded", file);
}

function recordClassed({ classname = "", name, file, status }: TestCase, tally: Tally): void {
  const repeatsClass = name === classname;
  if (status === "failed" && (JVM_CLASS_FAILURE.test(name) || (repeatsClass && /^\w+(?:\.\w+)+$/.test(name)))) {
    tally.silentFile("unloaded", file);
    return;
  }
  // jest-junit repeats the full name, suites included, as the class.
  const path = repeatsClass || classname === "" ? [name.trim()] : [classname, name];
  tally.test(status, path, { file, title: withoutParameters(name.trim()) });
}

/** `adds[1-2]` and `adds(int, int)[1]` are both `adds`. A title in prose keeps its brackets. */
function withoutParameters(name: string): string {
  return /^(\w+)[[(]/.exec(name)?.[1] ?? name;
}
