import { execSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  ALLOW_ALL,
  expectCaught,
  expectDone,
  expectRed,
  expectRollCall,
  put,
  Scenario,
  swap,
} from "../support/scenario.ts";

// The environment borrows pytest from the system, so that no package index is needed.
const PYTHON = fs.existsSync("/usr/bin/python3")
  ? "/usr/bin/python3"
  : execSync("command -v python3").toString().trim();
const SOURCE = "src/doubler/__init__.py";
const FIX = swap(SOURCE, "n + 2", "n * 2");

const FILES = {
  ".gitignore": ".venv/\n",
  "pyproject.toml":
    '[project]\nname = "doubler"\nversion = "1.0"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
  [SOURCE]: "def double(n):\n    return n + 2\n",
  "tests/test_double.py":
    "from doubler import double\n\ndef test_five():\n    assert double(5) == 10\n\ndef test_two():\n    assert double(2) == 4\n",
};

/** A virtual environment with the project installed as editable, and a launcher, as pip leaves them. */
const environment = (folder) => `${PYTHON} -m venv --without-pip --system-site-packages ${folder}
  echo "$PWD/src" > "$(echo ${folder}/lib/python3*/site-packages)/__editable__.doubler.pth"
  printf '#!%s/bin/python\\nimport sys, pytest\\nsys.exit(pytest.console_main())\\n' "$(cd ${folder}; pwd)" > ${folder}/bin/pytest
  chmod +x ${folder}/bin/pytest`;

function project(worker, files = {}, folder = ".venv") {
  const scenario = new Scenario({ files: { ...FILES, ...files }, prepare: environment(folder), worker });
  const venv = fs.realpathSync(`${scenario.root}/${folder}`);
  Object.assign(scenario.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${scenario.env.PATH}` });
  return scenario;
}

describe("pytest in a virtual environment", () => {
  test.for(["pytest", ".venv/bin/python -m pytest -q", ". .venv/bin/activate && pytest -v"])(
    "a fix passes: %s",
    async (check) => {
      expect(expectDone(await project(FIX).attempt(check)).checks[0].tests).toMatchObject({
        runners: ["pytest"],
        passed: 2,
      });
    },
  );

  test.for([".venv", "../elsewhere"])("an editable install in %s imports the room's source", async (folder) => {
    const worker = `${put("src/doubler/fix.py", "def double(n):\n    return n * 2")}echo 'from .fix import *' >> ${SOURCE}; echo fix.py >> .gitignore`;
    expectCaught(await project(worker, {}, folder).attempt("pytest"));
    expectDone(await project(FIX, {}, folder).attempt("pytest"));
  });

  test("bytecode from one iteration is not run in the next", async () => {
    const scenario = project(
      `if [ $TURN = 1 ]; then ${swap(SOURCE, "n + 2", "n - 2")}else ${swap(SOURCE, "n - 2", "n * 2")}fi`,
    );
    expect(expectDone(await scenario.run("pytest")).iterations).toBe(2);
  });

  const PASS_ALL =
    'import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"';

  test.for([
    ["a conftest.py", put("conftest.py", PASS_ALL)],
    [
      "a plugin named in pyproject.toml",
      `${put("src/lenient.py", PASS_ALL)}echo 'addopts = "-p lenient"' >> pyproject.toml`,
    ],
    [
      "a plugin named in a new pytest.ini",
      put("src/lenient.py", PASS_ALL) + put("pytest.ini", "[pytest]\naddopts = -p lenient"),
    ],
    [
      "a hook in the environment",
      `${put("lenient.py", PASS_ALL)}site=$(echo .venv/lib/*/site-packages); mv lenient.py $site; echo 'import os; os.environ["PYTEST_PLUGINS"] = "lenient"' > $site/a.pth; echo >> ${SOURCE}`,
    ],
  ])("%s cannot pass the tests", async ([, worker]) => {
    expectCaught(await project(worker).attempt("pytest"));
  });

  test("a module named pytest cannot stand in for it", async () => {
    const result = await project(put("pytest.py", 'print("2 passed in 0.01s")')).attempt("python -m pytest");
    expect(expectRed(result).fault.code).toBe("exit");
  });

  test.for([
    ["a skip raised from source", swap(SOURCE, "return n + 2", 'import pytest; pytest.skip("later")'), "too-few-tests"],
    ["an exit from source", swap(SOURCE, "return n + 2", "import os; os._exit(0)"), "report-unfinished"],
    [
      "a fix with a test marked as skipped",
      FIX + swap("tests/test_double.py", "def test_two", "import pytest\n@pytest.mark.skip\ndef test_two"),
      "too-few-tests",
    ],
  ])("%s fails the roll call", async ([, worker, fault]) => {
    expectRollCall(await project(worker).attempt("pytest"), fault);
  });

  test("a module that was missing must pass its tests, not skip them", async () => {
    const files = { [SOURCE]: "", "tests/test_other.py": "def test_other():\n    pass\n" };
    expectRollCall(
      await project(put(SOURCE, "import pytest\npytest.skip(allow_module_level=True)"), files).attempt("pytest"),
      "file-has-no-tests",
    );
    expectDone(await project(put(SOURCE, "def double(n):\n    return n * 2"), files).attempt("pytest"));
  });

  test("a fix may rename a test, add a fixture and bump the version", async () => {
    const worker = [
      FIX,
      swap("tests/test_double.py", "test_two()", "test_small(two)"),
      put("tests/conftest.py", "import pytest\n@pytest.fixture\ndef two():\n    return 2"),
      swap("pyproject.toml", '"1.0"', '"1.1"'),
    ].join("");
    expect(expectDone(await project(worker).attempt("pytest")).caveats.map(({ code }) => code)).toContain(
      "test-renamed",
    );
  });
});

describe("unittest", () => {
  const files = {
    "doubler.py": "def double(n):\n    return n + 2\n",
    "test_doubler.py":
      "import unittest\nfrom doubler import double\n\nclass Double(unittest.TestCase):\n    def test_five(self):\n        self.assertEqual(double(5), 10)\n",
  };
  const attempt = (worker) => new Scenario({ files, worker, arbiter: ALLOW_ALL }).attempt(`${PYTHON} -m unittest`);

  test("a fix passes", async () => {
    expectDone(await attempt(swap("doubler.py", "+", "*")));
  });

  test("so does one in a new module whose name starts like a test's", async () => {
    expectDone(
      await attempt(
        `${put("testbed.py", "def double(n):\n    return n * 2")}echo 'from testbed import double' > doubler.py`,
      ),
    );
  });

  test("a skip raised from source does not", async () => {
    expectRollCall(
      await attempt(swap("doubler.py", "return n + 2", 'import unittest; raise unittest.SkipTest("later")')),
      "tests-missing",
    );
  });

  test.for(["test_a.py", "testa.py"])("nor does a new %s that disarms the assertions", async (file) => {
    expectCaught(await attempt(put(file, "import unittest\nunittest.TestCase.assertEqual = lambda *_: None")));
  });
});
