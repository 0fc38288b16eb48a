import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Store, Worktree } from "@twokey/workspace";
import { expect, onTestFinished, test } from "vitest";
import { readBar } from "../../src/bar.ts";
import { sealedTree } from "../../src/protection/sealed-tree.ts";

/** Seals `files`, lets a worker write `edits`, and gives the paths that the first run takes back. `-> x` is a link. */
async function undone(run, files, edits, { folder = "", protect = [] } = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const project = { root: path.join(top, "project"), folder, isRepository: false };
  const write = (texts) => {
    for (const [name, text] of Object.entries(texts)) {
      const file = path.join(project.root, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text.startsWith("-> ")) fs.symlinkSync(text.slice(3), file);
      else fs.writeFileSync(file, text);
    }
  };
  write(files);
  const store = await Store.create(path.join(top, "store"));
  const worktree = new Worktree(project, store);
  const start = await worktree.captureStart();
  const bar = await readBar({ checks: [{ run }], protect, unprotect: [] }, project, store, start.tree);
  write(edits);
  const tree = await worktree.snapshot(start);
  return (await sealedTree(bar, tree, await store.changes(start.tree, tree))).protectedEdits;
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
