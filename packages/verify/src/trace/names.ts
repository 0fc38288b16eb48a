// A command names two kinds of file: those that do the judging and those that are judged. Only names, and what
// is done with a program's output, tell them apart.

import path from "node:path";

const CHECK_WORD =
  /(?:^|[^a-z])(?:tests?|specs?|checks?|checker|verify|verifier|validate|lint|asserts?|assertions?|smoke|e2e|ci|accept|acceptance|grade|grader|runtests?)(?![a-z])/;
/** Those of the words above that a product's own code is seldom named after, unlike `validate` or `lint`. */
const ONLY_CHECK_WORD = /(?:^|[^a-z])(?:tests?|specs?|checks?|verify|smoke|e2e|ci|acceptance)(?![a-z])/;
const PRODUCT_WORD = /(?:^|[^a-z])(?:validate|lint|checker|verifier|grade|grader)(?![a-z])/;
const TEST_AFFIX = /^test[._-]|[._-](?:test|spec)$/;
const SUPPORT_WORD = /(?:^|[^a-z])(?:helpers?|setup|teardown|harness|cases)(?![a-z])/;
const ANSWER_WORD = /(?:^|[^a-z])(?:expect|expected|golden|fixtures?|want|answers?|baseline|reference|cases)(?![a-z])/;
const SOURCE_PATH =
  /(?:^|\/)(?:src|lib|app|bin|cmd|pkg|internal|dist|build|out|target)\/|(?:^|\/)(?:main|index|app|cli|server|manage|__main__)(?:\.\w+)?$/;
const GAUGE_WORD = /(?:^|[^a-z])(?:bench(?:marks?)?|measure|metrics?|perf|health(?:check)?|sanity)(?![a-z])/;
const TOOLING_PATH = /(?:^|\/)\.?(?:scripts?|ci|tools|hack)\//;

/** How a script came to be run. */
export interface Launch {
  /** Named by the check itself or by a manifest's script, not from inside another script. */
  isDirect: boolean;
  /** Something else judges its output. */
  isObserved: boolean;
}

export function isCheckScript(file: string, { isDirect, isObserved }: Launch): boolean {
  if (SOURCE_PATH.test(file)) return /(?:^|\/)bin\//.test(file) && isCheckName(file);
  if (isCheckName(file)) return true;
  return !isObserved && (isDirect || TOOLING_PATH.test(file));
}

/** For a script that a smoke or metric check runs. */
export function isGaugeName(file: string): boolean {
  return !SOURCE_PATH.test(file) && GAUGE_WORD.test(spaced(file));
}

export function isCheckName(file: string): boolean {
  return CHECK_WORD.test(spaced(file));
}

export function isOnlyForChecking(file: string): boolean {
  return !SOURCE_PATH.test(file) && ONLY_CHECK_WORD.test(spaced(file));
}

/** Whether a test is named after this file, as `test_validate.py` is after `validate.py`. */
export function isSubjectOf(file: string, test: string): boolean {
  const [name, testName] = [path.posix.parse(file).name, path.posix.parse(test).name];
  return name !== testName && name === testName.replace(TEST_AFFIX, "") && !isOnlyForChecking(file);
}

/** A script that is a test runs what it judges. One such as `ci.sh` or `test.sh` may hand the judging on. */
export function isTestCase(script: string): boolean {
  return /(?:^|\/)tests?\//.test(script) || TEST_AFFIX.test(path.posix.parse(script).name);
}

/** Named as a part of a check might be, but as a product's module might be too. */
export function isDoubtfulName(file: string): boolean {
  return PRODUCT_WORD.test(spaced(file)) && !isOnlyForChecking(file) && !TOOLING_PATH.test(file);
}

/** For a file that a check script or a runner's configuration refers to. */
export function isCheckSupport(file: string): boolean {
  return !SOURCE_PATH.test(file) && (isCheckName(file) || isExpectation(file) || SUPPORT_WORD.test(spaced(file)));
}

export function isExpectation(file: string): boolean {
  return !SOURCE_PATH.test(file) && ANSWER_WORD.test(spaced(file));
}

/** A folder takes a plainer name than a file does: `docs/reference` holds no answers. */
export function isExpectationFolder(folder: string): boolean {
  return /(?:^|\/)(?:expected|golden|want)[^/]*$/i.test(folder);
}

export function isSourcePath(file: string): boolean {
  return SOURCE_PATH.test(file);
}

export function isToolingPath(file: string): boolean {
  return TOOLING_PATH.test(file);
}

function spaced(file: string): string {
  return file.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
}
