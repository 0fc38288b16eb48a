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

const RUNNER_FILE = new RegExp(
  `^(?:${[
    /\.npmrc|\.yarnrc(?:\.yml)?|\.pnpmfile\.[cm]js|bunfig\.toml|node\.config\.json|turbo\.jsonc?|nx\.json|lerna\.json/,
    /\.mocharc(?:\.\w+)?|mocha\.opts|\.taprc|\.c8rc(?:\.json)?|\.nycrc(?:\.\w+)?|karma\.conf\.\w+|setupTests\.\w+/,
    /(?:jest|vitest|ava|playwright|cypress)(?:[.-]\w+)?[.-](?:config|setup|workspace|projects|preset)(?:\.\w+){1,2}/,
    /conftest\.py|\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.coveragerc|(?:site|user)customize\.py/,
    /rust-toolchain(?:\.toml)?|nextest\.toml|\.rspec|phpunit\.xml(?:\.dist)?|junit-platform\.properties|mvnw|gradlew/,
    /twokey\.ya?ml|\.twokeyrc/,
  ]
    .map(({ source }) => source)
    .join("|")})$`,
);
const RUNNER_PATH =
  /(?:^|\/)(?:\.cargo\/config(?:\.toml)?$|\.mvn\/|\.yarn\/(?:releases|plugins)\/|node_modules\/|patches\/(?:mocha|jest|vitest|chai|expect)[+@])|[^/]\.(?:dist|egg)-info\/entry_points\.txt$/;

/** Configuration that steers a check only when the check runs the program. */
const PROGRAM_FILES: Readonly<Record<string, RegExp>> = {
  vitest: /^vite\.config\.\w+$/,
  jest: /^(?:babel\.config\.\w+|\.babelrc(?:\.\w+)?)$/,
  tsc: /^tsconfig(?:\.[\w-]+)*\.json$/,
  eslint: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?|\.eslintignore|eslint-suppressions\.json)$/,
  biome: /^biome\.jsonc?$/,
  prettier: /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+|\.prettierignore)$/,
  ruff: /^\.?ruff\.toml$/,
  mypy: /^\.?mypy\.ini$/,
  pyright: /^pyrightconfig\.json$/,
  flake8: /^\.flake8$/,
  pylint: /^\.?pylintrc$/,
  cargo: /^\.?(?:clippy|rustfmt)\.toml$/,
  "golangci-lint": /^\.golangci\.\w+$/,
  shellcheck: /^\.shellcheckrc$/,
  just: /^\.?[Jj]ustfile$/,
  task: /^Taskfile\.ya?ml$/,
  rake: /^Rakefile$/,
};

/** Python looks in the project first, so a module with one of these names replaces the runner or what it stands on. */
const PYTHON_SHADOW =
  /^(?:_?pytest|py|pluggy|iniconfig|unittest|doctest|mock|coverage|hypothesis|mypy|ruff|flake8|argparse|ast|collections|contextlib|dataclasses|difflib|dis|fnmatch|functools|gettext|inspect|json|linecache|locale|math|pathlib|pprint|re|runpy|shutil|signal|tempfile|textwrap|tokenize|traceback|typing|warnings|weakref)(?:\.py|\/__(?:init|main)__\.py)$/;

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
export function ownerOfSnapshot(file: string): string | undefined {
  const [, folder, name] = /^(.*\/|)__snapshots__\/([^/]+\.[cm]?[jt]sx?)\.snap$/.exec(file) ?? [];
  return name && `${folder}${name}`;
}

export function runnerConfiguration(programs: ReadonlySet<string>): (file: string) => boolean {
  const names = [
    RUNNER_FILE,
    ...Object.entries(PROGRAM_FILES).flatMap(([program, name]) => (programs.has(program) ? [name] : [])),
  ];
  return (file) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    return names.some((pattern) => pattern.test(name)) || RUNNER_PATH.test(file);
  };
}

/** `file` is relative to a folder in which checks run. Where `src` is a package, `src/math.py` is `src.math`. */
export function shadowsPythonModule(file: string, isSrcAPackage: boolean): boolean {
  const isRunner = /^src\/(?:pytest|unittest)\b/.test(file);
  return PYTHON_SHADOW.test(isSrcAPackage && !isRunner ? file : file.replace(/^src\//, ""));
}
