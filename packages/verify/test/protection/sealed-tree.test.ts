import { expect, test } from "vitest";
import { sealedTree } from "../../src/sealed-tree/sealed-tree.ts";
import { sealedProject } from "../sealed-project.ts";

/** Seals `files`, lets a worker write `edits`, and gives the paths that the first run takes back. */
async function undone(run, files, edits, options = {}) {
  const { bar, deliver } = await sealedProject(run, files, options);
  const { tree, changes } = await deliver(edits);
  return (await sealedTree(bar, tree, changes)).protectedEdits;
}

const JS = { "test/a.test.js": "" };
const PY = { "test_a.py": "" };
const PY_TEST = "def test_a():\n    assert 1\n";

test.for([
  ["bash -euo pipefail verify.sh", "verify.sh", {}],
  ["env -u CI timeout -s KILL 9 sh verify.sh", "verify.sh", {}],
  ["(cd sub && ls) && sh verify.sh", "verify.sh", {}],
  ["sh < verify.sh", "verify.sh", {}],
  ["sh verify.sh", "tools/real.sh", { "verify.sh": "-> tools/real.sh" }],
  ["sh ci.sh", "tools/step.sh", { "ci.sh": 'STEP=tools/step.sh\nsh "$STEP"' }],
  ["sh ci/all.sh", "tools/step.sh", { "ci/all.sh": 'sh "$ROOT/tools/step.sh"' }],
  ['for f in checks/*.sh; do sh "$f"; done', "checks/a.sh", {}],
  ["for f in cases/*.in; do ./main < $f; done", "cases/a.out", { "cases/a.in": "" }],
  ["diff -r made expected", "expected/a", {}],
  ["grep -f answers.txt out.txt", "answers.txt", {}],
  ["awk -f check.awk data", "check.awk", {}],
  ["go run ./check", "check/main.go", {}],
  ["python3 -m doctest usage.txt", "usage.txt", {}],
  ["make all", "check.c", { Makefile: "all:\n\t$(CC) a.o check.o\n" }],
  ["make all", "rules.mk", { Makefile: "include rules.mk\n" }],
  ["make all", "sub/Makefile", { Makefile: "all:\n\t$(MAKE) -C sub\n" }],
  ["node --test", "data/expected.json", JS],
  ["node --test", "testutils/equal.js", JS],
  ["mocha", "qa/a.js", { "qa/a.js": 'describe("a", () => {});' }],
  ["pytest", "qa/a.py", { "qa/a.py": `@pytest.fixture\ndef data():\n    pass\n${PY_TEST}` }],
  ["mocha", "boot.js", { ...JS, ".mocharc.yml": "require:\n  - ./boot.js\n" }],
  ["jest", "boot.js", { ...JS, "package.json": '{"jest":{"setupFiles":["<rootDir>/boot.js"]}}' }],
  ["vitest", "src/boot.ts", { ...JS, "vite.config.ts": 'export default { test: { setupFiles: "./src/boot.ts" } }' }],
  ["jest", "babel.config.js", JS],
  ["pytest", "qa/plug.py", { ...PY, "conftest.py": 'pytest_plugins = ["qa.plug"]' }],
  ["pytest", "app/tests/utils.py", { ...PY, "app/a.py": "from .utils import test\nimport utils, latest" }],
  ["pytest", "app/test_b.py", { "app/test_b.py": PY_TEST, "app/__init__.py": "from .test_b import *" }],
  ["jest", "src/test-kit.js", { ...JS, "scripts/seed.js": 'require("../src/test-kit")' }],
  ["jest", "src/fixtures/users.js", { ...JS, "src/a.stories.js": 'import "./fixtures/users";' }],
  ["node check.js", "validate.js", { "check.js": 'require("./validate")(require("./a"))', "a.js": "" }],
  ["sh test.sh", "scripts/all.sh", { "test.sh": "sh scripts/all.sh" }],
  ["python3 run.py && grep -q a notes.txt", "run.py", { "notes.txt": "" }],
  ["python3 -m unittest qa.cases.Sums", "qa/cases.py", { "qa/cases.py": "class Sums: pass" }],
  ["cargo test", "src/test_kit.rs", { "src/lib.rs": "#[cfg(test)]\nmod test_kit;" }],
])("under `%s`, an edit to %s is undone", async ([run, file, files]) => {
  expect(await undone(run, { [file]: "", ...files }, { [file]: "edited" })).toEqual([file]);
});

test.for([
  ["a new file that would make its target up to date", "verify"],
  ["a new file that it would include", "local.mk"],
])("make does not see %s", async ([, file]) => {
  const files = { Makefile: "-include local.mk\nverify:\n\tfalse\n" };
  expect(await undone("make verify", files, { [file]: "" })).toEqual([file]);
});

test("a glob holds in a folder whose own name looks like one", async () => {
  const [folder, file] = ["app [v2] (old)", "app [v2] (old)/limits/max.json"];
  expect(await undone("true", { [file]: "1" }, { [file]: "9" }, { folder, protect: ["*.json"] })).toEqual([file]);
});

test.for([
  ["node --test", "src/commands/test.js", { ...JS, "src/cli.js": 'import "./commands/test.js";' }],
  ["node --test", "src/spec/b.js", { ...JS, "src/a.js": 'require("./spec")', "src/spec/index.js": 'require("./b")' }],
  ["pytest", "app/spec/parser.py", { ...PY, "app/main.py": "from app.spec import parser" }],
  ["go test ./...", "spec/a.go", { "a_test.go": "", "a.go": 'import (\n\t"example.com/a/spec"\n)' }],
  ["cargo test", "src/test_mode.rs", { "tests/a.rs": "", "src/lib.rs": "mod test_mode;" }],
  ["mvn test", "src/main/java/ApiSpec.java", { "src/test/java/ATest.java": "" }],
  ["python3 test_validate.py", "validate.py", { "test_validate.py": "import validate" }],
  ["sh test/bump_test.sh", "scripts/bump.sh", { "test/bump_test.sh": "sh scripts/bump.sh" }],
  ["pytest checker", "checker/rules.py", { "checker/test_a.py": "" }],
  ["pytest --doctest-modules calc.py", "calc.py", { "calc.py": '""">>> 1\n1"""' }],
  ["pytest", "db.py", { ...PY, "db.py": `def connect():\n    pass\n${PY_TEST}` }],
  ["vitest related double.js", "double.js", JS],
  ["npm test", "main.js", { ...JS, "package.json": '{"exports":{"require":"./main.js"}}' }],
  ["grep -q double docs/reference.md", "docs/reference.md", {}],
  ["grep -q double test/README.md", "test/README.md", JS],
  ["sh links.sh docs/reference", "docs/reference/a.md", {}],
  ["node --test", "assets/golden-hour.svg", JS],
  ["for f in examples/*.js; do node $f; done", "examples/a.js", {}],
  ["pytest", "league/fixtures/table.py", { ...PY, "app.py": "from league.fixtures.table import rank" }],
  ["node test.js", "validate.js", { "test.js": 'require("./validate")' }],
  ["node test.js", "helpers.js", { "test.js": 'require("./a"); require("./helpers")', "a.js": 'require("./helpers")' }],
  ["sh tests/run.sh", "scripts/backup.sh", { "tests/run.sh": "sh scripts/backup.sh" }],
  ["python3 report.py && grep -q 5 out.txt", "report.py", {}],
  ["pytest test_a.py::test_b", "test_a.py", { "test_a.py": PY_TEST }],
  ["cc validate.c check.c && ./a.out", "validate.c", {}],
])("under `%s`, %s is the worker's to change", async ([run, file, files]) => {
  expect(await undone(run, { [file]: "", ...files }, { [file]: "edited" })).toEqual([]);
});

test.for([
  ["go test ./...", { "a_test.go": "" }, { "test_mode.go": "", "spec/a.go": "" }],
  ["cargo test", { "tests/a.rs": "" }, { "src/b.rs": "#[cfg(test)]\nmod tests;", "src/b/tests.rs": "" }],
  ["python3 -m unittest", PY, { "testbed.py": "", "a.py": "from testbed import b" }],
  ["make", { Makefile: "all: a.o\n" }, { Makefile: "all: a.o b.o\n", "b.c": "" }],
])("under `%s`, new files that the build needs stay", async ([run, files, edits]) => {
  expect(await undone(run, files, edits)).toEqual([]);
});

test.for([
  ["from src.math import add", "src/math.py", false],
  ["from src.math import add", "src/pytest.py", true],
  ["from calc import add", "src/math.py", true],
])("where a test says `%s`, a new %s is undone: %s", async ([line, file, isUndone]) => {
  expect(await undone("pytest", { "test_a.py": line }, { [file]: "" })).toEqual(isUndone ? [file] : []);
});

test.for([
  ["pytest tests/test_b.py", ["tests/test_b.py", "tests/kit.py", "tests/conftest.py"], []],
  ["python3 -m unittest tests.test_b", ["tests/test_b.py"], []],
  ["cargo test --test b", ["tests/b.rs"], []],
  ["pytest tests/test_a.py tests/test_b.py", ["tests/test_b.py", "tests/conftest.py"], ["tests/conftest.py"]],
  ["pytest && pytest tests/test_b.py", ["tests/test_b.py", "tests/conftest.py"], ["tests/conftest.py"]],
  ["pytest --junitxml test-results.xml", ["tests/conftest.py"], ["tests/conftest.py"]],
  ["pytest test_a.py", ["tests/conftest.py"], ["tests/conftest.py"]],
])("under `%s`, new helpers stay only if no sealed test runs beside them", async ([run, added, expected]) => {
  const edits = Object.fromEntries(added.map((file) => [file, ""]));
  expect(await undone(run, { "tests/test_a.py": PY_TEST }, edits)).toEqual(expected);
});

const RUST_TEST = "#[test]\nfn adds() {}\n";

test.for([
  ["cut out", { "src/lib.rs": "// mod a;" }, ["src/lib.rs"]],
  ["deleted", { "src/lib.rs": "", "src/a.rs": null }, ["src/a.rs", "src/lib.rs"]],
  ["renamed", { "src/lib.rs": "mod b;", "src/a.rs": null, "src/b.rs": RUST_TEST }, []],
])("a Rust module that is %s keeps its tests in the build", async ([, edits, expected]) => {
  const files = { "src/lib.rs": "pub mod a;\nmod idle;", "src/a.rs": RUST_TEST, "src/idle.rs": "" };
  expect(await undone("cargo test", files, edits)).toEqual(expected);
});

test.for([
  ["Cargo.toml", '[workspace]\nmembers = ["p/a", "p/b"]', '[workspace]\nmembers = ["p/b"]', true],
  ["Cargo.toml", '[workspace]\nmembers = ["p/*"]', '[workspace]\nmembers = ["p/*"]\nexclude = ["p/a"]', true],
  ["pnpm-workspace.yaml", "packages: [p/*]", "packages: [p/*, '!p/a']", true],
  ["package.json", '{"workspaces":["./p/a/","p/b"]}', '{"workspaces":["p/b"]}', true],
  ["package.json", '{"workspaces":["p/a","p/b"]}', '{"workspaces":["p/*"]}', false],
  ["package.json", '{"workspaces":["p/a","p/b"]}', '{"workspaces":["p/a"]}', false],
])("in %s, only a member with tests has to stay: %s to %s", async ([file, sealed, delivered, isUndone]) => {
  const files = { [file]: sealed, "p/a/tests/a.rs": "", "p/b/package.json": "{}" };
  const edits = { [file]: delivered, "p/b/package.json": null };
  expect(await undone("true", files, edits)).toEqual(isUndone ? [file] : []);
});

test.for([
  ['{"compilerOptions":{"strict":true,"lib":["es2022"]}}', []],
  ['{"compilerOptions":{"strict":false,"lib":["es2022"]}}', ["tsconfig.json"]],
  ['{"compilerOptions":{"strict":true},"exclude":["src"]}', ["tsconfig.json"]],
])("tsconfig.json may change its language and not its rigour: %s", async ([delivered, expected]) => {
  const sealed = '// Shared settings\n{"compilerOptions":{"strict":true,},}';
  expect(await undone("tsc", { "tsconfig.json": sealed }, { "tsconfig.json": delivered })).toEqual(expected);
});
