import path from "node:path";

// These are regular expressions rather than globs because they are tried on every file of a project.

const CODE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|scala|groovy|cs|fs|php|swift|c|cc|cpp|cxx|h|hpp|exs?|erl|hs|ml|clj|lua|pl|t|r|dart|zig|coffee|vue|svelte|(?:ba|z)?sh|bats|feature)$/i;
const TEST_FOLDER =
  /(?:^|\/)(?:[Tt]ests?|__tests__|__mocks__|e2e|cypress|[\w.]+\.Tests|(?:unit|integration)[-_]?[Tt]ests?)\//;
const FIXTURE_FOLDER = /(?:^|\/)(?:fixtures|__fixtures__|test[-_]?(?:data|fixtures|utils?|helpers?|support))\//;
/** Data that says what the right answer is, wherever it is kept. */
const EXPECTED_DATA = /(?:^|[/._-])(?:expected(?:[/._-].*)?|golden(?:[/.].*)?)(?<!\.(?:md|rst))$/;
/** Neither a note on the tests, nor what Maven's layout declares to be source. */
const NO_TEST = /(?:^|\/)(?:tests?\/README(?:\.md)?$|src\/main\/(?:java|kotlin|scala|groovy)\/)/;
/** A folder of this name may just as well hold specifications, so only its code counts. */
const SPEC_FOLDER = /(?:^|\/)specs?\//;
const TEST_NAME =
  /^tests?[._-]|^test[A-Z\d]\w*\.py$|[._-](?:tests?|spec|cy)\.\w+$|[a-z\d](?:Tests?|Spec)\.\w+$|^Test[A-Z]\w*\.java$|\.(?:bats|t|feature)$/;
/** Every path that one of the above makes a test or a fixture has one of these in it. Most paths need no more than this. */
export const TEST_HINT =
  /test|spec|e2e|cypress|__mocks__|fixtures|expected|golden|snap|\.ambr|cy\.|\.(?:bats|t|feature)\b/i;
const SNAPSHOT = /(?:^|\/)(?:__snapshots__|tap-snapshots|\.snapshots)\/|\.(?:snap|snapshot|ambr)$/;

/** Configuration that steers a check only when the check runs the program. */

/** Python looks in the project first, so a module with one of these names replaces the runner or what it stands on. */

export function isTestCode(file: string): boolean {
  return (
    TEST_HINT.test(file) &&
    CODE.test(file) &&
    !NO_TEST.test(file) &&
    (TEST_FOLDER.test(file) || SPEC_FOLDER.test(file) || TEST_NAME.test(path.posix.basename(file)))
  );
}

/** Tests, their fixtures and their snapshots. */
export function isTestPath(file: string): boolean {
  if (!TEST_HINT.test(file)) return false;
  const isFixture = FIXTURE_FOLDER.test(file) || isExpectedData(file);
  return (TEST_FOLDER.test(file) || isFixture || isTestCode(file)) && !NO_TEST.test(file);
}

/** Code that only its folder's name marks as a fixture. The word has other meanings, in sport and in lighting. */
export function isFixtureCode(file: string): boolean {
  return file.includes("fixtures/") && CODE.test(file) && /(?:^|\/)fixtures\//.test(file) && !TEST_FOLDER.test(file);
}

export function isCode(file: string): boolean {
  return CODE.test(file);
}

/** A file that is itself what a test expects. */
export function isExpectedData(file: string): boolean {
  return SNAPSHOT.test(file) || (EXPECTED_DATA.test(file) && !CODE.test(file));
}

/** The test file that jest and vitest name a snapshot after. */

/** `file` is relative to a folder in which checks run. Where `src` is a package, `src/math.py` is `src.math`. */

/** Tells the files that steer the runners, for checks that run these programs. */
